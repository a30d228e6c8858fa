//! Vector instructions, so that each kernel is written once and serves every processor.
//!
//! A kind of processor is one type that implements [`Lanes`] and its byte operations. [`dispatch`]
//! chooses among those types at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bytes;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use bytes::{Base, ByteLanes, Bytes, NOTHING, Scalar};
pub(crate) use words::{Kernel, Lanes, MAX_WIDTH};

/// Runs `kernel` on the widest lanes that this processor has, or on [`Scalar`] if `scalar`.
pub(crate) fn dispatch<K: Kernel>(kernel: K, scalar: bool) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    let kernel = match scalar {
        true => kernel,
        false => match avx2::try_run(kernel) {
            Ok(output) => return output,
            Err(kernel) => kernel,
        },
    };
    let _ = scalar;
    kernel.run::<Scalar>()
}

/// Asks for `value` to be brought into the processor's cache, where the processor can be asked.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    avx2::prefetch(value);
    let _ = value;
}
