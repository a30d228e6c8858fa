//! Each operation of each kind of lanes that this processor has, against its definition.

use super::*;
use crate::tests::support::Random;

/// Runs a kernel that asserts, on every width.
fn on_all_lanes(kernel: impl Kernel<Output = ()> + Copy) {
    [1, 4, 8].into_iter().for_each(|widest| run_within(kernel, widest));
}

#[test]
fn this_processor_gets_its_vectors() {
    struct Width;
    impl Kernel for Width {
        type Output = usize;
        fn run<L: Lanes>(self) -> usize {
            L::WIDTH
        }
    }
    let has_four = cfg_select! {
        target_arch = "x86_64" => { is_x86_feature_detected!("sse4.2") }
        _ => { cfg!(target_arch = "aarch64") }
    };
    assert_eq!(run_within(Width, 4), if has_four { 4 } else { 1 });
    assert_eq!(dispatch(Width, true), 1);
}

#[test]
fn bytes_are_shuffled_and_read_as_numbers() {
    #[derive(Clone, Copy)]
    struct Both(Bytes, Bytes, u8);
    impl Kernel for Both {
        type Output = ();
        fn run<L: Lanes>(self) {
            let Self(digits, indices, base) = self;
            let picked = indices.map(|index| digits.get(usize::from(index)).map_or(0, |&it| it));
            assert_eq!(L::shuffle(digits, indices), picked);
            let join = |number: u32, &digit: &u8| number * u32::from(base) + u32::from(digit);
            let halves = [0, 8].map(|at| digits[at..at + 8].iter().rfold(0, join));
            assert_eq!(L::halves(digits, &Base::new(base)), halves);
        }
    }
    let mut random = Random::new(1);
    for base in (1..=13).cycle().take(2000) {
        let digits = [(); 16].map(|()| random.below(base) as u8);
        let indices = [(); 16].map(|()| [NOTHING, random.below(16) as u8][random.below(4).min(1)]);
        on_all_lanes(Both(digits, indices, base as u8));
    }
    on_all_lanes(Both([12; 16], [15; 16], 13));
}

type Words = [u32; MAX_WIDTH];

#[derive(Clone, Copy)]
struct Operands(Words, Words);

impl Operands {
    #[track_caller]
    fn check<L: Lanes>(self, vector: impl Fn(L, L) -> L, plain: impl Fn(u32, u32) -> u32) {
        let mut got = [0; MAX_WIDTH];
        vector(L::load(&self.0, 0), L::load(&self.1, 0)).store(&mut got, 0);
        let wanted: Vec<_> = (0..L::WIDTH).map(|lane| plain(self.0[lane], self.1[lane])).collect();
        assert_eq!(got[..L::WIDTH], wanted, "on {} lanes", L::WIDTH);
    }
}

impl Kernel for Operands {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self(first, second) = self;
        self.check::<L>(|a, b| a.down(1) + b.down(1), |a, b| a / 2 + b / 2);
        self.check::<L>(|a, b| (a | b) - (a & b), |a, b| a ^ b);
        self.check::<L>(|a, b| a.up(5) ^ b, |a, b| a << 5 ^ b);
        self.check::<L>(|a, b| a.down_each(b.masked(31)), |a, b| a >> (b % 32));
        self.check::<L>(|a, _| a.masked(31).bit(), |a, _| 1 << (a % 32));
        self.check::<L>(|a, b| a.down(17).times_short(b.down(17)), |a, b| (a >> 17) * (b >> 17));
        self.check(L::times, u32::wrapping_mul);
        self.check(L::wrapping_minus, u32::wrapping_sub);
        self.check(L::without, |a, b| a & !b);
        self.check::<L>(|a, _| a.down(6).ones(), |a, _| (a >> 6).count_ones());
        let is_zero = |a: L| a.masked(0x0101).equals(L::splat(0));
        self.check(|a, b| is_zero(a).choose(a, b), |a, b| if a & 0x0101 == 0 { a } else { b });

        self.check::<L>(|a, _| a.masked(7).gather(&second), |a, _| second[a as usize % 8]);
        let four = second.first_chunk().unwrap();
        self.check::<L>(|a, _| a.masked(3).pick(four), |a, _| four[a as usize % 4]);
        let bytes: [u8; 32] = bytemuck::cast(second);
        let byte = |index: u32| u32::from(bytes[index as usize % 32]);
        let picked = |a: L, _| a.masked(0x1f1f).pick_bytes(&bytes).masked(0xffff);
        self.check(picked, |a, _| byte(a) | byte(a >> 8) << 8);

        let kept: Vec<_> =
            (0..L::WIDTH as u32).filter(|&at| first[at as usize] >> 31 == 1).collect();
        let (keep, mut packed) = (L::load(&first, 0).top_bits(), [0; MAX_WIDTH]);
        assert_eq!(keep, kept.iter().map(|lane| 1_u32 << lane).sum::<u32>());
        L::numbered().times(L::splat(0x0101_0101)).pack(L::packing(keep)).store(&mut packed, 0);
        assert!(kept.iter().zip(packed).all(|(lane, word)| word == lane * 0x0101_0101));
    }
}

#[test]
fn words_are_worked_on_lane_by_lane() {
    let mut random = Random::new(3);
    let mut word = || (random.below(1 << 16) << 16 | random.below(1 << 16)) as u32;
    for _ in 0..2000 {
        on_all_lanes(Operands([(); _].map(|()| word()), [(); _].map(|()| word())));
    }
    on_all_lanes(Operands([u32::MAX; _], [0; _]));
}

#[test]
fn unequal_bytes_are_found() {
    struct Unequal(Bytes, Bytes);
    impl Kernel for Unequal {
        type Output = u16;
        fn run<L: Lanes>(self) -> u16 {
            L::unequal(self.0, self.1)
        }
    }
    let mut random = Random::new(2);
    for widest in [1, 4, 8].repeat(1000) {
        let first = [(); 16].map(|()| random.below(256) as u8);
        let second = first.map(|byte| byte ^ (1_u16 << random.below(16)) as u8);
        let plain: u16 = (0..16).map(|at| u16::from(first[at] != second[at]) << at).sum();
        assert_eq!(run_within(Unequal(first, second), widest), plain);
    }
}
