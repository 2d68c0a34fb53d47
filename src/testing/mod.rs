//! Testing BASIC programs: `.test` files, and comparison with a model.

mod against;
mod blame;
mod failure;
mod file;
mod guard;
pub(crate) mod model;
pub(crate) mod record;
mod run;

pub(crate) use against::run_against;
pub(crate) use failure::TestFailure;
pub(crate) use file::{Case, TestFile, TestedProgram};
pub(crate) use run::{Outcome, Test};
