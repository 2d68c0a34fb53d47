//! How lines lead to one another: lines that nothing reaches, and a `RETURN` that no `GOSUB` does.

use super::Subject;
use crate::basic::keyword::Keyword;
use crate::basic::syntax::{LineTree, Role, Statement};
use crate::source::{Finding, Severity};

/// For each line, the indexes of the lines that a run can go on to.
struct Graph(Vec<Vec<usize>>);

impl Graph {
    /// `loops` has the indexes of the lines of each loop's two ends.
    fn new(subject: &Subject, loops: &[(usize, usize)]) -> Self {
        let mut next = vec![Vec::new(); subject.lines.len()];
        for (index, line) in subject.lines.iter().enumerate() {
            let roles = [Role::Jump, Role::Call, Role::ErrorHandler];
            next[index].extend(targets(subject, line, &roles));
            next[index].extend(line.falls_through().then_some(index + 1));
        }
        for &(start, end) in loops {
            // A loop that is not entered goes on after its other end, even if that follows a jump.
            next[start].push(end);
            next[start].extend(ends_with_loop_end(&subject.lines[end]).then_some(end + 1));
            next[end].push(start);
        }
        Self(next)
    }

    /// For each line, whether a run can come to it from one of these.
    fn reached_from(&self, mut waiting: Vec<usize>) -> Vec<bool> {
        let mut reached = vec![false; self.0.len()];
        while let Some(index) = waiting.pop() {
            if reached.get(index) == Some(&false) {
                reached[index] = true;
                waiting.extend(&self.0[index]);
            }
        }
        reached
    }
}

/// The indexes of the lines that a line mentions in one of these roles.
fn targets(subject: &Subject, line: &LineTree, roles: &[Role]) -> Vec<usize> {
    let references = line.references().into_iter();
    references
        .filter(|reference| roles.contains(&reference.role))
        .filter_map(|reference| subject.listing.index_of(reference.number))
        .collect()
}

fn ends_with_loop_end(line: &LineTree) -> bool {
    let last = line.all_statements().filter(|it| !it.is_remark()).last();
    last.is_some_and(|it| it.is(Keyword::Next) || it.is(Keyword::Wend))
}

pub(super) fn faults(subject: &Subject, loops: &[(usize, usize)]) -> Vec<Finding> {
    let graph = Graph::new(subject, loops);
    let reached = graph.reached_from(vec![0]);
    let mut findings = unreachable(subject, &reached);
    findings.extend(stray_returns(subject, &graph, &reached));
    findings
}

/// One warning for each run of such lines.
fn unreachable(subject: &Subject, reached: &[bool]) -> Vec<Finding> {
    let lines = subject.lines;
    let active: Vec<usize> = (0..lines.len())
        .filter(|&index| {
            lines[index]
                .statements
                .iter()
                .any(Statement::does_something)
        })
        .collect();
    let runs = active.chunk_by(|&a, &b| reached[a] == reached[b]);
    let warn = |run: &[usize]| {
        let (first, last) = (lines[run[0]].number, lines[run[run.len() - 1]].number);
        let message = match run.len() {
            1 if !subject.listing.has_own_numbers => "nothing leads to this line".into(),
            count if !subject.listing.has_own_numbers => {
                format!("nothing leads to the {count} lines from here")
            }
            1 => format!("nothing leads to line {first}"),
            _ => format!("nothing leads to lines {first} to {last}"),
        };
        let digits = subject.listing.origins[run[0]].place.digits.clone();
        Severity::Warning.of("unreachable", digits, message)
    };
    runs.filter(|run| !reached[run[0]]).map(warn).collect()
}

fn stray_returns(subject: &Subject, graph: &Graph, reached: &[bool]) -> Vec<Finding> {
    let all_targets = |role| {
        let lines = subject.lines.iter();
        Vec::from_iter(lines.flat_map(|line| targets(subject, line, &[role])))
    };
    let mut entries = all_targets(Role::Call);
    // An error can come in the middle of any subroutine.
    if !entries.is_empty() {
        entries.extend(all_targets(Role::ErrorHandler));
    }
    let is_called = graph.reached_from(entries);
    let returns = subject
        .running()
        .filter(|it| it.statement.is(Keyword::Return));
    let stray = returns.filter(|located| reached[located.line] && !is_called[located.line]);
    let message = "no GOSUB can lead to this RETURN";
    stray
        .map(|located| subject.warning("stray-return", located, &located.statement.bytes, message))
        .collect()
}
