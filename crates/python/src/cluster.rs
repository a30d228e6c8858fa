//! The two sides of a proof that a cluster shares. What passes between them is plain data.

use std::time::Duration;

use parlour_base::budget::Stop;
use parlour_tiles::cluster::{self, Failure, Piece, Worker};
use parlour_tiles::{Board, Options};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pythonize::{depythonize, pythonize};

use crate::arguments::Object;
use crate::error::{Error, Result};
use crate::tiles::run;

/// Some shares of a filter: what they are, and their bytes.
type Filter<'py> = (Object<'py>, Bound<'py, PyBytes>);

/// The caller's account of a proof.
#[pyclass(module = "parlour._native")]
pub struct Proof(pub cluster::Proof);

#[pymethods]
impl Proof {
    #[getter]
    fn is_done(&mut self) -> bool {
        self.0.is_done()
    }

    #[getter]
    fn is_in_pass(&self) -> bool {
        self.0.is_in_pass()
    }

    fn standing<'py>(&mut self, py: Python<'py>) -> Result<Object<'py>> {
        Ok(pythonize(py, &self.0.standing()?)?)
    }

    /// The pass's orders, and whether it needs a filter.
    fn begin<'py>(&mut self, standing: &Object<'py>) -> Result<(Object<'py>, bool)> {
        let orders = self.0.begin(depythonize(standing)?)?;
        Ok((pythonize(standing.py(), &orders)?, orders.has_filter()))
    }

    fn deal<'py>(&mut self, py: Python<'py>, wanted: usize) -> Result<Object<'py>> {
        Ok(pythonize(py, &self.0.deal(wanted)?)?)
    }

    fn report(&mut self, part: &Object) -> Result<()> {
        Ok(self.0.report(&depythonize(part)?)?)
    }

    fn save(&mut self) -> Result<()> {
        Ok(self.0.save()?)
    }

    fn result<'py>(&mut self, py: Python<'py>, seconds: f64) -> Result<Object<'py>> {
        Ok(pythonize(py, &self.0.result(seconds)?)?)
    }
}

/// A worker's part in a proof.
#[pyclass(frozen, module = "parlour._native")]
pub struct Prover {
    pub board: Board,
    pub options: Options,
}

#[pymethods]
impl Prover {
    fn lead<'py>(&self, standing: &Object<'py>, crew: &Object) -> Result<Object<'py>> {
        let (py, standing, crew) = (standing.py(), depythonize(standing)?, depythonize(crew)?);
        Ok(pythonize(py, &self.work(py, |worker| worker.lead(&standing, crew))?)?)
    }

    fn fill<'py>(&self, orders: &Object<'py>, index: u32, count: u32) -> Result<Filter<'py>> {
        let (py, orders) = (orders.py(), depythonize(orders)?);
        let (piece, bytes) = self.work(py, |worker| worker.fill(&orders, index, count))?;
        Ok((pythonize(py, &piece)?, PyBytes::new(py, &bytes)))
    }

    #[staticmethod]
    fn merge<'py>(first: Filter<'py>, second: Filter<'py>) -> Result<Filter<'py>> {
        let (py, mut piece) = (first.0.py(), depythonize::<Piece>(&first.0)?);
        let next = (depythonize(&second.0)?, second.1.as_bytes());
        let bytes = PyBytes::new_with(py, first.1.as_bytes().len(), |bytes| {
            bytes.copy_from_slice(first.1.as_bytes());
            Ok(piece.merge(bytes, next).map_err(Error::from)?)
        })?;
        Ok((pythonize(py, &piece)?, bytes))
    }

    fn search<'py>(
        &self,
        orders: &Object<'py>,
        filter: Option<Filter<'py>>,
        part: &Object<'py>,
        seconds: f64,
    ) -> Result<Object<'py>> {
        let (py, orders, part) = (orders.py(), depythonize(orders)?, depythonize(part)?);
        let piece: Option<Piece> =
            filter.as_ref().map(|(piece, _)| depythonize(piece)).transpose()?;
        let filter = piece.as_ref().zip(filter.as_ref().map(|(_, bytes)| bytes.as_bytes()));
        let time = Duration::try_from_secs_f64(seconds).map_err(Error::value)?;
        Ok(pythonize(py, &self.work(py, |worker| worker.search(&orders, filter, &part, time))?)?)
    }
}

impl Prover {
    fn work<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Worker) -> std::result::Result<T, Failure> + Send,
    ) -> Result<T> {
        let Self { board, options } = self;
        run(py, board.size(), options, |solver, watcher| {
            work(Worker { solver, board, options, watcher }).map_err(|failure| match failure {
                Failure::Refused(error) => error.into(),
                Failure::Stopped(Stop::Memory) => PyMemoryError::new_err(
                    "a worker has no room for its part of the proof: give all the same memory_limit, \
                     or raise it",
                )
                .into(),
                Failure::Stopped(_) => Error::value("the worker was stopped"),
            })
        })
    }
}
