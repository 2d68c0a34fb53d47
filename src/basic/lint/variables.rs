//! Variables that are read but never set, and names that look misspelt.

use std::collections::BTreeMap;

use super::{Located, Subject};
use crate::basic::keyword::Keyword;
use crate::basic::syntax::{Form, Name, Operand, Variable, glued};
use crate::basic::types::Types;
use crate::source::{Finding, is_one_slip};

/// Shorter names are one slip from each other by chance.
const SHORTEST_MISSPELT: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    /// By an assignment.
    Set,
    /// By `READ`, `INPUT` or `FOR`, whose variable is often of no further use.
    Filled,
    /// Either may happen: its address is taken, or its statement is not understood.
    Unknown,
}

#[derive(Clone, Copy)]
struct Use<'a> {
    name: &'a Name,
    is_array: bool,
    access: Access,
    located: Located<'a>,
}

/// By the letters of the name in upper case, and then in the order of the text.
type Uses<'a> = BTreeMap<String, Vec<Use<'a>>>;

fn uses_in<'a>(located: Located<'a>) -> Vec<Use<'a>> {
    let (statement, mut uses) = (located.statement, Vec::new());
    let mut add = |name, is_array, access| {
        let access = if located.is_known() {
            access
        } else {
            Access::Unknown
        };
        uses.push(Use {
            name,
            is_array,
            access,
            located,
        });
    };
    let is_parameter = |variable: &Variable| {
        let is_named = |name: &Name| {
            name.letters.eq_ignore_ascii_case(&variable.name.letters)
                && name.suffix == variable.name.suffix
        };
        let mut operands = statement.operands.iter();
        !variable.is_array()
            && operands.any(|it| matches!(it, Operand::Parameter(it) if is_named(it)))
    };
    statement.each_expression(&mut |expression| match &expression.form {
        Form::Variable(it) if !is_parameter(it) => add(&it.name, it.is_array(), Access::Read),
        Form::Address(it) => add(&it.name, it.is_array(), Access::Unknown),
        _ => {}
    });
    for operand in &statement.operands {
        match operand {
            Operand::Assigned(it, _) if statement.is_assignment() => {
                add(&it.name, it.is_array(), Access::Set);
            }
            Operand::Assigned(it, _) => add(&it.name, it.is_array(), Access::Filled),
            Operand::Unread(name) => {
                add(name, false, Access::Unknown);
                add(name, true, Access::Unknown);
            }
            _ => {}
        }
    }
    uses
}

pub(super) fn faults(subject: &Subject) -> Vec<Finding> {
    let mut uses = Uses::new();
    for one in subject
        .statements
        .iter()
        .flat_map(|&located| uses_in(located))
    {
        let letters = one.name.upper();
        uses.entry(letters).or_default().push(one);
    }
    let mut findings = Vec::new();
    for namesakes in uses.values() {
        for first in first_uses(namesakes) {
            let mut all = namesakes.iter().filter(|other| {
                other.is_array == first.is_array
                    && subject.defaults.may_be_same(first.name, other.name)
            });
            match first.access {
                Access::Read if all.all(|it| it.access == Access::Read) => {
                    findings.push(never_set(subject, first));
                }
                Access::Set if all.count() == 1 => findings.extend(misspelt(subject, first, &uses)),
                _ => {}
            }
        }
    }
    findings
}

/// The first for each suffix, as an array and as a simple variable.
fn first_uses<'a>(namesakes: &[Use<'a>]) -> Vec<Use<'a>> {
    let mut firsts: Vec<Use> = Vec::new();
    for one in namesakes {
        let is_alike = |it: &Use| (it.name.suffix, it.is_array) == (one.name.suffix, one.is_array);
        if !firsts.iter().any(is_alike) {
            firsts.push(*one);
        }
    }
    firsts
}

fn never_set(subject: &Subject, Use { name, located, .. }: Use) -> Finding {
    let keyword = Keyword::named(&name.to_string());
    if keyword.is_some_and(|it| it.since() > subject.listing.version) {
        let message = format!("BASIC 1.0 lacks `{name}`, and takes it for a variable");
        return subject.warning("model", located, &name.bytes, message);
    }
    let message = format!("`{name}` is read, but never set");
    Finding {
        help: glued::inside(&name.upper())
            .map(|keyword| format!("if it holds the keyword {keyword}, put blanks around that")),
        ..subject.warning("never-set", located, &name.bytes, message)
    }
}

/// `lone` is the only use of its variable, and sets it.
fn misspelt(subject: &Subject, lone: Use, uses: &Uses) -> Option<Finding> {
    let (name, letters) = (lone.name, lone.name.upper());
    let kind = |name: &Name| subject.defaults.anywhere(name).convertible();
    let is_candidate = |other: &&Use| {
        other.access == Access::Read
            && other.is_array == lone.is_array
            && (kind(other.name) == Types::ANY || kind(other.name).overlaps(kind(name)))
    };
    let near = uses.iter().filter(|(other, _)| {
        letters.len().max(other.len()) >= SHORTEST_MISSPELT
            && (**other == letters
                || is_one_slip(&letters, other) && !are_siblings(&letters, other))
    });
    // One that is never set has its own warning.
    let set = near.filter(|(_, uses)| {
        uses.iter()
            .any(|it| it.access != Access::Read && !std::ptr::eq(it.name, name))
    });
    let meant = set.flat_map(|(_, uses)| uses).find(is_candidate)?.name;
    let message = format!("`{name}` is set, but never read: is `{meant}` meant?");
    Some(Finding {
        fix: Some(meant.to_string()),
        ..subject.warning("misspelt", lone.located, &name.bytes, message)
    })
}

/// Whether two names differ as those of a set do on purpose: `ink1` and `ink2`, `xmax` and `ymax`.
fn are_siblings(one: &str, other: &str) -> bool {
    let stem = |name: &str| name.replace(|it: char| it.is_ascii_digit() || "XYZ".contains(it), "");
    let is_numbered = |name: &str| name.contains(|it: char| it.is_ascii_digit());
    stem(one) == stem(other) && (one.len() == other.len() || is_numbered(one) || is_numbered(other))
}
