//! NEON, which every 64-bit ARM laptop and phone has.

use std::arch::aarch64::*;

use bytemuck::cast;

pub type Register = uint32x4_t;

instructions! {
    fn splat(value: u32) -> Register = vdupq_n_u32(value);
    fn add(a: Register, b: Register) -> Register = vaddq_u32(a, b);
    fn subtract(a: Register, b: Register) -> Register = vsubq_u32(a, b);
    fn times(a: Register, b: Register) -> Register = vmulq_u32(a, b);
    fn and(a: Register, b: Register) -> Register = vandq_u32(a, b);
    fn or(a: Register, b: Register) -> Register = vorrq_u32(a, b);
    fn xor(a: Register, b: Register) -> Register = veorq_u32(a, b);
    fn without(a: Register, bits: Register) -> Register = vbicq_u32(a, bits);
    fn up(a: Register, bits: u32) -> Register = vshlq_u32(a, vdupq_n_s32(bits as i32));
    fn down(a: Register, bits: u32) -> Register = vshlq_u32(a, vdupq_n_s32(-(bits as i32)));
    fn equals(a: Register, b: Register) -> Register = vceqq_u32(a, b);
    fn lesser(a: Register, b: Register) -> Register = vminq_u32(a, b);
    fn top_bits(a: Register) -> u32 = vaddvq_u32(and(vcltzq_s32(cast(a)), cast([1_u32, 2, 4, 8])));
    fn look_up(table: Register, indices: Register) -> Register =
        cast(vqtbl1q_u8(cast(table), cast(indices)));
    fn ones(a: Register) -> Register = vpaddlq_u16(vpaddlq_u8(vcntq_u8(cast(a))));
}

pub use {look_up as shuffle, times as times_short};
