//! Checks on what a caller passes.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Fault, Outcome};

/// Takes each argument out of its `Option`, or leaves with an error that names it.
macro_rules! given {
    ($($name:ident),+) => {$(
        let $name = $name.ok_or_else(|| $crate::status::Fault::argument(stringify!($name), "is null"))?;
    )+};
}
pub(crate) use given;

pub unsafe fn text<'a>(name: &str, start: *const c_char) -> Outcome<&'a str> {
    if start.is_null() {
        return Err(Fault::argument(name, "is null"));
    }
    // SAFETY: by the header's rules it ends in a zero.
    unsafe { CStr::from_ptr(start) }.to_str().map_err(|_| Fault::argument(name, "is not UTF-8"))
}

/// An array of no items may be null.
fn checked<T>(name: &str, start: *const T, count: usize) -> Outcome<*const T> {
    match count {
        0 => Ok(std::ptr::dangling()),
        _ if start.is_null() => Err(Fault::argument(name, "is null")),
        _ if !start.is_aligned() => Err(Fault::argument(name, "is not aligned")),
        _ if count > isize::MAX as usize / size_of::<T>() => Err(Fault::argument(name, "is longer than any array")),
        _ => Ok(start),
    }
}

pub unsafe fn items<'a, T>(name: &str, start: *const T, count: usize) -> Outcome<&'a [T]> {
    // SAFETY: by the header's rules there are `count` of them.
    checked(name, start, count).map(|start| unsafe { std::slice::from_raw_parts(start, count) })
}

/// Room for exactly `needed` results.
pub unsafe fn room<'a, T>(name: &str, start: *mut T, count: usize, needed: usize) -> Outcome<&'a mut [MaybeUninit<T>]> {
    if count != needed {
        return Err(Fault::argument(name, format!("must have {needed} items, not {count}")));
    }
    // SAFETY: by the header's rules there are `count` of them, which no other argument overlaps.
    checked(name, start, count).map(|start| unsafe { std::slice::from_raw_parts_mut(start.cast_mut().cast(), count) })
}

/// Gives the size of `bytes`, and copies them too unless `capacity` is 0.
pub unsafe fn copy_out(bytes: &[u8], start: *mut u8, capacity: usize, size: &mut MaybeUninit<usize>) -> Outcome {
    if capacity > 0 {
        // SAFETY: this is no more than `capacity`.
        unsafe { room("buffer", start, capacity.min(bytes.len()), bytes.len()) }?.write_copy_of_slice(bytes);
    }
    size.write(bytes.len());
    Ok(())
}

pub fn give<T>(place: &mut MaybeUninit<T>, value: T) -> Outcome {
    place.write(value);
    Ok(())
}
