//! The native side of the Python package. python/goseki/__init__.py is its interface.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use goseki::study::bridge::{self, Host};
use pyo3::prelude::*;

pyo3::create_exception!(_native, Failure, pyo3::exceptions::PyException, "Bad input, as JSON.");

/// A search takes the GIL no more often, since each time it may have to wait for another thread.
const PERIOD: Duration = Duration::from_millis(50);

/// The caller's `on_progress`, if there is one.
type Listener = Option<Py<PyAny>>;

/// Runs a search without the GIL. Ctrl-C ends it, and so does whatever `on_progress` raises.
fn search<T: Send>(
    py: Python<'_>,
    listener: Listener,
    work: impl FnOnce(Host) -> Result<T, goseki::Error> + Send,
) -> PyResult<T> {
    let raised: Arc<OnceLock<PyErr>> = Arc::default();
    let (noted, last) = (Arc::clone(&raised), Mutex::new(Instant::now()));
    let on_progress = move |nodes: u64| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.elapsed() < PERIOD {
            return ControlFlow::Continue(());
        }
        let goes_on = Python::attach(|py| {
            py.check_signals()?;
            let said = listener.as_ref().map(|it| it.bind(py).call1((nodes,))).transpose()?;
            Ok(said.is_none_or(|it| !matches!(it.extract(), Ok(false))))
        });
        *last = Instant::now();
        match goes_on.map_err(|error| noted.set(error)) {
            Ok(true) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    };
    let result = py.detach(|| work(Host { clock: None, on_progress: Box::new(on_progress) }));
    match raised.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => result.map_err(|error| Failure::new_err(bridge::error_json(&error))),
    }
}

#[pyclass(frozen)]
struct Reply(bridge::Reply);

#[pymethods]
impl Reply {
    fn json(&self) -> String {
        self.0.json()
    }

    fn text(&self) -> Option<String> {
        self.0.text()
    }

    fn svg(&self, fight: Option<usize>) -> Option<String> {
        self.0.svg(fight)
    }
}

#[pyfunction]
fn call(
    py: Python<'_>,
    function: &str,
    input: &[u8],
    options: &str,
    listener: Listener,
) -> PyResult<Reply> {
    search(py, listener, |host| bridge::call(function, input, options, host)).map(Reply)
}

#[pyfunction]
fn rewrite(
    py: Python<'_>,
    is_strip: bool,
    input: &[u8],
    options: &str,
    listener: Listener,
) -> PyResult<Vec<u8>> {
    Ok(search(py, listener, |host| bridge::rewrite(input, is_strip, options, host))?.bytes)
}

/// Threads that share one take turns.
#[pyclass(frozen)]
struct Explorer(Mutex<goseki::Explorer>);

#[pymethods]
impl Explorer {
    #[new]
    fn new(py: Python<'_>, input: &[u8], options: &str, listener: Listener) -> PyResult<Self> {
        Ok(Self(search(py, listener, |host| bridge::explore(input, options, host))?.into()))
    }

    fn ask(
        &self,
        py: Python<'_>,
        method: &str,
        played: &str,
        options: &str,
        listener: Listener,
    ) -> PyResult<String> {
        search(py, listener, |host| {
            let mut explorer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            bridge::ask(&mut explorer, method, played, options, host)
        })
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Explorer, Failure, Reply, call, rewrite};
}
