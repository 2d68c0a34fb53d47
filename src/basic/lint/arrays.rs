//! Subscripts that do not fit their array's `DIM`.

use super::{Located, Subject};
use crate::basic::syntax::{Name, Operand, Variable};
use crate::source::Finding;

const CODE: &str = "subscript";
/// The highest subscript of an array that has no `DIM`.
const USUAL_BOUND: f64 = 10.0;

/// A `DIM` of one array, and the index of its line.
type Dimensioned<'a> = (&'a Variable, usize);

pub(super) fn faults(subject: &Subject) -> Vec<Finding> {
    let (mut dimensioned, mut unread, mut erased) = (Vec::new(), Vec::new(), Vec::new());
    for located in &subject.statements {
        for operand in &located.statement.operands {
            match operand {
                Operand::Dimensioned(it) => dimensioned.push((it, located.line)),
                Operand::Unread(name) => unread.push(name),
                Operand::Erased(name) => erased.push(name),
                _ => {}
            }
        }
    }
    let mut findings = Vec::new();
    for located in subject.running() {
        for element in located.statement.variables() {
            let is_same = |name: &Name| subject.defaults.may_be_same(name, &element.name);
            if !element.is_array() || unread.iter().any(|name| is_same(name)) {
                continue;
            }
            let mut dims = dimensioned
                .iter()
                .filter(|(it, _)| is_same(&it.name))
                .peekable();
            // Once it is erased, an array can come back in another shape with no DIM.
            if erased.iter().any(|name| is_same(name))
                && without_dim(subject, located, element).is_none()
            {
                continue;
            }
            findings.extend(if dims.peek().is_none() {
                without_dim(subject, located, element)
            } else {
                let misfits = dims.map(|&dim| misfit(subject, located, element, dim));
                misfits.reduce(Option::and).flatten()
            });
        }
    }
    findings
}

fn without_dim(subject: &Subject, located: Located, element: &Variable) -> Option<Finding> {
    element.subscripts.iter().find_map(|subscript| {
        let value = subscript.constant()?.round();
        (!(0.0..=USUAL_BOUND).contains(&value)).then(|| {
            let name = &element.name;
            let message = format!(
                "`{name}` has no DIM, so its subscripts go from 0 to {USUAL_BOUND}, and this is {value}"
            );
            subject.warning(CODE, located, &subscript.bytes, message)
        })
    })
}

fn misfit(
    subject: &Subject,
    located: Located,
    element: &Variable,
    (dim, index): Dimensioned,
) -> Option<Finding> {
    let (name, wanted, given) = (
        &element.name,
        dim.subscripts.len(),
        element.subscripts.len(),
    );
    let line = subject.listing.line_name(index);
    if wanted != given {
        let message = format!(
            "wrong number of subscripts: the DIM in {line} gives `{name}` {wanted}, and here it has {given}"
        );
        return Some(subject.warning(CODE, located, &element.bytes, message));
    }
    let mut pairs = element.subscripts.iter().zip(&dim.subscripts);
    pairs.find_map(|(subscript, bound)| {
        let value = subscript.constant()?.round();
        let message = match bound.constant().map(f64::round) {
            _ if value < 0.0 => format!("subscripts start at 0, and this is {value}"),
            Some(bound) if value > bound => format!(
                "the DIM in {line} lets this subscript of `{name}` go up to {bound}, and it is {value}"
            ),
            _ => return None,
        };
        Some(subject.warning(CODE, located, &subscript.bytes, message))
    })
}
