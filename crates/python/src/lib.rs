//! `parlour._native`: the libraries as Python sees them.
//!
//! Calls here take positional arguments and return the programs' records as dicts. The public
//! signatures, docstrings and result classes are in `python/parlour`.

mod arguments;
mod batch;
mod choices;
mod cluster;
mod decks;
mod error;
mod interrupt;
mod learning;
mod numbers;
mod picture;
mod process;
mod records;
mod tiles;
mod watch;

// `process` relies on the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::cluster::{Proof, Prover};
    #[pymodule_export]
    use crate::interrupt::set_interrupt_check;
    #[pymodule_export]
    use crate::learning::{check_path, compare, estimate, explain};
    #[pymodule_export]
    use crate::numbers::Checked;
    #[pymodule_export]
    use crate::numbers::HandRequest;
    #[pymodule_export]
    use crate::numbers::check_answer;
    #[pymodule_export]
    use crate::picture::read_picture;
    #[pymodule_export]
    use crate::records::{FileRow, FileRows};
    #[pymodule_export]
    use crate::tiles::BoardRequest;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::process::prepare();
        module.add("MAX_PICTURE_BYTES", parlour_vision::Pixels::MAX_BYTES)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
