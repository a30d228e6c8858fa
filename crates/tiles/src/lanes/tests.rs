use super::*;
use crate::tests::support::Random;

#[test]
fn vector_lanes_agree_with_plain_ones() {
    #[derive(Clone, Copy)]
    struct Both(Bytes, Bytes, Base);
    impl Kernel for Both {
        type Output = (Bytes, [u32; 2]);
        fn run<L: Lanes>(self) -> Self::Output {
            (L::shuffle(self.0, self.1), L::halves(self.0, &self.2))
        }
    }
    let mut random = Random::new(1);
    for base in (1..=13).cycle().take(2000) {
        let digits = [(); 16].map(|()| random.below(base) as u8);
        let indices = [(); 16].map(|()| [NOTHING, random.below(16) as u8][random.below(4).min(1)]);
        let both = Both(digits, indices, Base::new(base as u8));
        assert_eq!(dispatch(both, false), dispatch(both, true));
    }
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
    for scalar in [false, true].repeat(1000) {
        let first = [(); 16].map(|()| random.below(256) as u8);
        let second = first.map(|byte| byte ^ (1_u16 << random.below(16)) as u8);
        let plain: u16 = (0..16).map(|at| u16::from(first[at] != second[at]) << at).sum();
        assert_eq!(dispatch(Unequal(first, second), scalar), plain);
    }
}
