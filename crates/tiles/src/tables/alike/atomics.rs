//! Lets several threads write one table.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

/// `bytes` must be whole, aligned words.
pub(super) fn share(bytes: &mut [u8]) -> &[AtomicU64] {
    // SAFETY: any 8 bytes are a valid `AtomicU64`, and the exclusive borrow keeps plain reads and
    // writes away for as long as the atomics live.
    let (before, words, after) = unsafe { bytes.align_to_mut::<AtomicU64>() };
    assert!(before.is_empty() && after.is_empty());
    words
}
