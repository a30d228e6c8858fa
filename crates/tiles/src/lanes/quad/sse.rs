//! SSE4.1, for x86 processors without AVX2.

use std::arch::x86_64::*;

pub type Register = __m128i;

instructions! {
    fn splat(value: u32) -> Register = _mm_set1_epi32(value as i32);
    fn add(a: Register, b: Register) -> Register = _mm_add_epi32(a, b);
    fn subtract(a: Register, b: Register) -> Register = _mm_sub_epi32(a, b);
    fn times(a: Register, b: Register) -> Register = _mm_mullo_epi32(a, b);
    fn times_short(a: Register, b: Register) -> Register = _mm_madd_epi16(a, b);
    fn and(a: Register, b: Register) -> Register = _mm_and_si128(a, b);
    fn or(a: Register, b: Register) -> Register = _mm_or_si128(a, b);
    fn xor(a: Register, b: Register) -> Register = _mm_xor_si128(a, b);
    fn without(a: Register, bits: Register) -> Register = _mm_andnot_si128(bits, a);
    fn up(a: Register, bits: u32) -> Register = _mm_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
    fn down(a: Register, bits: u32) -> Register = _mm_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
    fn equals(a: Register, b: Register) -> Register = _mm_cmpeq_epi32(a, b);
    fn lesser(a: Register, b: Register) -> Register = _mm_min_epu32(a, b);
    fn top_bits(a: Register) -> u32 = _mm_movemask_ps(_mm_castsi128_ps(a)) as u32;
    fn shuffle(from: Register, indices: Register) -> Register = _mm_shuffle_epi8(from, indices);
    // Only an index with its top bit set picks 0.
    fn look_up(table: Register, indices: Register) -> Register =
        shuffle(table, _mm_adds_epu8(indices, _mm_set1_epi8(0x70)));
    fn ones(a: Register) -> Register = {
        let in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        let low = shuffle(in_nibble, and(a, splat(0x0f0f_0f0f)));
        let high = shuffle(in_nibble, and(down(a, 4), splat(0x0f0f_0f0f)));
        _mm_madd_epi16(_mm_maddubs_epi16(add(low, high), _mm_set1_epi8(1)), _mm_set1_epi16(1))
    };
}
