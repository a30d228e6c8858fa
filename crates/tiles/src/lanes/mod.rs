//! Vector instructions, so that each kernel is written once and serves every processor.
//!
//! A kind of lanes is one type that implements [`Lanes`] and its byte operations. [`dispatch`]
//! chooses among those types at run time.

#[macro_use]
mod words;

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bytes;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(crate) use bytes::{Base, ByteLanes, Bytes, NOTHING, Scalar};
pub(crate) use words::{Kernel, Lanes, MAX_WIDTH};

use crate::Error;

cfg_select! {
    any(
        target_arch = "x86_64",
        all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    ) => {
        mod quad;
        use quad::try_run as try_quad;
    }
    _ => {
        use Err as try_quad;
    }
}

/// The most lanes that `PARLOUR_LANES` allows, so that one machine can try another's code.
static WIDEST: LazyLock<Result<usize, String>> = LazyLock::new(|| {
    let setting = std::env::var_os("PARLOUR_LANES").unwrap_or_default();
    match setting.to_str() {
        Some("1") => Ok(1),
        Some("4") => Ok(4),
        Some("8" | "") => Ok(8),
        _ => Err(format!("PARLOUR_LANES is {setting:?}: set it to 1, 4 or 8")),
    }
});

/// Says what is wrong with `PARLOUR_LANES`, if anything is.
pub(crate) fn check_setting() -> Result<(), Error> {
    WIDEST.clone().map(drop).map_err(Error::Options)
}

/// Runs `kernel` on the widest lanes that this processor has, or on [`Scalar`] if `scalar`.
pub(crate) fn dispatch<K: Kernel>(kernel: K, scalar: bool) -> K::Output {
    // A web page has no environment, and shouldn't carry each kernel twice.
    if cfg!(target_family = "wasm") {
        return run_within(kernel, MAX_WIDTH);
    }
    run_within(kernel, if scalar { 1 } else { *WIDEST.as_ref().unwrap_or(&MAX_WIDTH) })
}

#[inline(always)]
fn run_within<K: Kernel>(kernel: K, widest: usize) -> K::Output {
    let result = Err(kernel);
    #[cfg(target_arch = "x86_64")]
    let result = if widest >= 8 { result.or_else(avx2::try_run) } else { result };
    let result = if widest >= 4 { result.or_else(try_quad) } else { result };
    result.unwrap_or_else(run_scalar)
}

/// Not inlined, or its stack frame would be set up for the other lanes too.
#[inline(never)]
fn run_scalar<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Scalar>()
}

/// Asks for `value` to be brought into the processor's cache, where the processor can be asked.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        target_arch = "aarch64" => {
            // SAFETY: every 64-bit ARM processor has this instruction, and it changes nothing.
            unsafe {
                std::arch::asm!(
                    "prfm pldl1keep, [{}]",
                    in(reg) address,
                    options(nostack, preserves_flags, readonly),
                );
            }
        }
        _ => { let _ = address; }
    }
}
