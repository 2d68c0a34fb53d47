//! The faults that the parser has noted, and jumps to lines that do not exist.

use super::{Located, Subject};
use crate::basic::syntax::{Fault, Problem, Reach, Role};
use crate::source::{Finding, Severity};

pub(super) fn faults(subject: &Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for located in subject.known() {
        let faults = located.statement.faults.iter();
        findings.extend(faults.map(|fault| finding(subject, located, fault)));
    }
    findings
}

fn finding(subject: &Subject, located: Located, fault: &Fault) -> Finding {
    let span = subject.span(located, &fault.bytes);
    let message = match &fault.problem {
        Problem::Other(message) => message.clone(),
        Problem::Expected(what) if fault.bytes.is_empty() => {
            format!("expected {what}, found the end of the line")
        }
        Problem::Expected(what) => {
            let found = subject.listing.text[span.clone()].trim();
            format!("expected {what}, found `{found}`")
        }
    };
    let severity = if located.reach == Reach::Runs && !fault.is_passed_over {
        Severity::Error
    } else {
        Severity::Warning
    };
    Finding {
        help: fault.help.clone(),
        fix: fault.fix.clone(),
        ..severity.of(fault.code, span, message)
    }
}

pub(super) fn missing_lines(subject: &Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for located in subject.known() {
        for reference in located.statement.references() {
            let number = reference.number;
            let must_exist = matches!(
                reference.role,
                Role::Jump | Role::Call | Role::ErrorHandler | Role::Needed
            );
            if must_exist && reference.is_understood && subject.listing.index_of(number).is_none() {
                let span = subject.span(located, &reference.bytes);
                let message = format!("there is no line {number}");
                findings.push(located.severity().of("missing-line", span, message));
            }
        }
    }
    findings
}
