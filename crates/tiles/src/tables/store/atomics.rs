//! Lets several threads write one table.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU32, AtomicU64};

/// An atomic integer. Private, so that there are no others.
trait Word {}
impl Word for AtomicU32 {}
impl Word for AtomicU64 {}

/// `bytes` must be whole, aligned words.
#[expect(private_bounds)]
pub(crate) fn share<W: Word>(bytes: &mut [u8]) -> &[W] {
    // SAFETY: any bytes are a valid atomic integer, and the exclusive borrow keeps plain reads and
    // writes away for as long as the atomics live.
    let (before, words, after) = unsafe { bytes.align_to_mut::<W>() };
    assert!(before.is_empty() && after.is_empty());
    words
}
