//! The libraries' errors as exceptions, with their messages unchanged.

use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyValueError};

/// An exception that `?` makes from any library's error.
pub struct Error(pub PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn value(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }
}

impl From<parlour_tiles::Error> for Error {
    fn from(error: parlour_tiles::Error) -> Self {
        match error {
            parlour_tiles::Error::File(message) => Self(PyOSError::new_err(message)),
            error => Self::value(error),
        }
    }
}

impl From<parlour_numbers::Error> for Error {
    fn from(error: parlour_numbers::Error) -> Self {
        Self::value(error)
    }
}

impl From<parlour_vision::Error> for Error {
    fn from(error: parlour_vision::Error) -> Self {
        Self::value(error)
    }
}

impl From<pythonize::PythonizeError> for Error {
    fn from(error: pythonize::PythonizeError) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}
