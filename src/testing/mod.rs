//! Testing BASIC programs: `.test` files, and comparison with a model.

mod against;
mod blame;
mod failure;
mod file;
mod guard;
pub(crate) mod model;
pub(crate) mod record;
mod run;

pub(crate) use against::run_against as compare;
pub(crate) use failure::TestFailure as Failure;
pub(crate) use file::{Case, TestFile, TestedProgram as Program};
pub(crate) use run::{Outcome, Test};
