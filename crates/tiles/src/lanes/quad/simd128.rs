//! WebAssembly's vectors. A module can't ask for them as it runs, so its build must enable them.

use std::arch::wasm32::*;
pub use std::arch::wasm32::{
    i32x4_dot_i16x8 as times_short, u8x16_swizzle as look_up, u8x16_swizzle as shuffle,
    u32x4_add as add, u32x4_eq as equals, u32x4_min as lesser, u32x4_mul as times, u32x4_shl as up,
    u32x4_shr as down, u32x4_splat as splat, u32x4_sub as subtract, v128 as Register,
    v128_and as and, v128_andnot as without, v128_or as or, v128_xor as xor,
};

instructions! {
    fn top_bits(a: Register) -> u32 = u32x4_bitmask(a).into();
    fn ones(a: Register) -> Register =
        i32x4_extadd_pairwise_i16x8(i16x8_extadd_pairwise_u8x16(u8x16_popcnt(a)));
}
