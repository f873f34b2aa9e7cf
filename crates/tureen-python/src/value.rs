//! Results as plain values: read-only fields, equality, hashing, a `repr` and a pickle.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PySlice, PyString};

/// Defines such a class. `placed` adds the fields of a place in the input. `holding` adds one that
/// Python does not see and a pickle does not have.
macro_rules! value {
    (
        $(#[doc = $doc:tt])*
        $(holding($held:ident: $held_type:ty))?
        placed struct $name:ident { $($fields:tt)* }
        $($methods:tt)*
    ) => {
        $crate::value::value! {
            $(#[doc = $doc])*
            $(holding($held: $held_type))?
            struct $name {
                $($fields)*
                /// Where it starts, as an index into the `str` or `bytes` that was read.
                start: usize,
                /// Where it ends.
                end: usize,
                /// The line on which it starts, from 1.
                line: usize,
                /// The column at which it starts, from 1, in characters.
                column: usize,
            }
            /// `(start, end)`
            #[getter]
            fn span(&self) -> (usize, usize) {
                (self.start, self.end)
            }

            $($methods)*
        }
    };
    (
        $(#[doc = $doc:tt])*
        $(holding($held:ident: $held_type:ty))?
        struct $name:ident { $($(#[doc = $field_doc:tt])* $field:ident: $type:ty,)* }
        $($methods:tt)*
    ) => {
        $(#[doc = $doc])*
        #[pyclass(module = "tureen", frozen, eq, hash, from_py_object)]
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $name {
            $($(#[doc = $field_doc])* #[pyo3(get)] pub $field: $type,)*
            $($held: $held_type,)?
        }

        impl $name {
            fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyDict>> {
                let fields = pyo3::types::PyDict::new(py);
                $(fields.set_item(pyo3::intern!(py, stringify!($field)), self.$field.clone())?;)*
                Ok(fields)
            }

            pub fn restore(state: &$crate::pickle::State<'_>) -> PyResult<$name> {
                Ok($name { $($field: state.get(stringify!($field))?,)* $($held: Default::default(),)? })
            }
        }

        #[pymethods]
        impl $name {
            /// The fields as a dictionary of plain values.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyDict>> {
                $crate::value::flatten(self.fields(py)?)
            }

            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                $crate::value::describe(stringify!($name), &self.fields(py)?)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<$crate::pickle::Reduced<'py>> {
                $crate::pickle::reduce(stringify!($name), self.fields(py)?)
            }

            $($methods)*
        }
    };
}

pub(crate) use value;

/// Turns the values within `fields` into dictionaries too.
pub fn flatten(fields: Bound<'_, PyDict>) -> PyResult<Bound<'_, PyDict>> {
    for (name, value) in fields.copy()? {
        fields.set_item(name, plain(value)?)?;
    }
    Ok(fields)
}

fn plain(value: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    if let Ok(list) = value.cast::<PyList>() {
        let items = list.iter().map(plain).collect::<PyResult<Vec<_>>>()?;
        return Ok(PyList::new(value.py(), items)?.into_any());
    }
    let to_dict = value.getattr_opt(pyo3::intern!(value.py(), "to_dict"))?;
    to_dict.map_or(Ok(value), |to_dict| to_dict.call0())
}

pub fn describe(class: &str, fields: &Bound<'_, PyDict>) -> PyResult<String> {
    let show = |(name, value)| Ok(format!("{name}={}", short_repr(&value)?));
    Ok(format!("{class}({})", fields.iter().map(show).collect::<PyResult<Vec<_>>>()?.join(", ")))
}

/// A `repr` that cuts long strings short.
pub fn short_repr(value: &Bound<'_, PyAny>) -> PyResult<String> {
    const LONGEST: isize = 80;
    let is_string = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    if is_string && value.len()? > LONGEST as usize {
        let start = value.get_item(PySlice::new(value.py(), 0, LONGEST, 1))?;
        return Ok(format!("{}...", start.repr()?));
    }
    Ok(value.repr()?.to_string())
}
