//! Errors and panics, as a status and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use model::ErrorKind;

/// How a call ended.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It did what was asked.
    Ok = 0,
    /// A file, a key or a value is at fault.
    BadInput = 1,
    /// A pointer is null or misaligned, a length is wrong, or text is not UTF-8.
    BadArgument = 2,
    /// The machine failed, as when a file cannot be written.
    Machine = 3,
    /// There is a fault in waterline itself.
    Internal = 4,
}

pub struct Fault(Status, String);

pub type Outcome<T = ()> = Result<T, Fault>;

impl Fault {
    pub fn argument(name: &str, cause: impl std::fmt::Display) -> Self {
        Self(Status::BadArgument, format!("`{name}` {cause}"))
    }
}

impl From<model::Error> for Fault {
    fn from(error: model::Error) -> Self {
        Self(if error.kind() == ErrorKind::BadInput { Status::BadInput } else { Status::Machine }, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function. A panic stops here.
pub fn guarded(body: impl FnOnce() -> Outcome) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Fault(Status::Internal, format!("a fault in waterline: {}", cause.unwrap_or("its cause is not known"))))
    });
    let Err(Fault(status, message)) = outcome else { return Status::Ok };
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message.replace('\0', "\\0")).unwrap_or_default()));
    status
}

/// Why this thread's last failed call failed, worded for a person. It is never null, and lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn waterline_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guarded(|| panic!("planted {}", 1)), Status::Internal);
        // SAFETY: it is never null, and nothing has failed since.
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(waterline_last_error()) }, c"a fault in waterline: planted 1");
    }
}
