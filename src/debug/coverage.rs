//! Counting the statements of a listing that have run.
//!
//! An `IF` is followed closely only while it may lead directly to a statement that has not yet run.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Source;
use super::branch::Deciding;
use super::statement::{Statement, statements};
use crate::basic::program::Program;
use crate::cpc::Micros;
use crate::drive::Machine;
use crate::drive::follow::{Follower, Place};
use crate::source::Location;

/// What has run of one listing, on any number of machines and threads.
pub(crate) struct Coverage {
    pub source: Arc<Source>,
    /// By line and statement. The count of one after `THEN` or `ELSE` may stop at 1.
    counts: Vec<Vec<AtomicU64>>,
}

/// A line that has statements.
pub(crate) struct CoveredLine {
    /// If its author gave it one.
    pub number: Option<u16>,
    pub location: Location,
    /// How often its first statement has run.
    pub runs: u64,
    /// The text of each statement, and whether it has run.
    pub statements: Vec<(String, bool)>,
}

impl Coverage {
    pub fn new(source: Arc<Source>) -> Arc<Self> {
        let counters = |line| statements(line).iter().map(|_| 0.into()).collect();
        let counts = source.program.lines.iter().map(counters).collect();
        Arc::new(Self { source, counts })
    }

    pub fn lines(&self) -> Vec<CoveredLine> {
        let source = &self.source;
        let lines = source
            .program
            .lines
            .iter()
            .zip(&source.locations)
            .zip(&self.counts);
        let covered = lines.filter_map(|((line, location), counts)| {
            let texts = statements(line).into_iter();
            let texts = texts.map(|statement| statement.text(line, source.version));
            Some(CoveredLine {
                number: source.has_own_numbers.then_some(line.number),
                location: location.clone(),
                runs: counts.first()?.load(Relaxed),
                statements: texts
                    .zip(counts.iter().map(|it| it.load(Relaxed) > 0))
                    .collect(),
            })
        });
        covered.collect()
    }

    /// The lines of each of the authors' files, in order. A line that several programs hold, as an
    /// included one may be, counts once, with what has run in any of them.
    pub fn by_file(all: &[Arc<Self>]) -> Vec<(Arc<str>, Vec<CoveredLine>)> {
        let mut files: BTreeMap<Arc<str>, BTreeMap<usize, CoveredLine>> = BTreeMap::new();
        for coverage in all {
            for line in coverage.lines() {
                let rows = files.entry(line.location.file.clone()).or_default();
                let Some(known) = rows.get_mut(&line.location.row) else {
                    rows.insert(line.location.row, line);
                    continue;
                };
                known.runs += line.runs;
                for (known, (_, has_run)) in known.statements.iter_mut().zip(line.statements) {
                    known.1 |= has_run;
                }
            }
        }
        let in_order = |(file, rows): (_, BTreeMap<_, _>)| (file, rows.into_values().collect());
        files.into_iter().map(in_order).collect()
    }
}

impl Machine {
    /// From now on, this machine and its clones count what they run of these listings.
    pub(crate) fn cover(&mut self, listings: &[Arc<Coverage>]) {
        self.follow(Counter {
            listings: listings.into(),
            lines: Arc::default(),
            deciding: None,
        });
    }
}

/// A line in memory that one of the listings has.
struct KnownLine {
    coverage: Arc<Coverage>,
    index: usize,
    statements: Vec<Statement>,
}

impl KnownLine {
    fn count(&self, statement: usize) -> &AtomicU64 {
        &self.coverage.counts[self.index][statement]
    }

    /// Whether this is an `IF` that can lead directly to a statement that has not run.
    fn may_lead_to_uncovered(&self, statement: usize) -> bool {
        let choice = self.statements[statement].choice.iter();
        choice
            .flat_map(|it| [it.if_true, it.if_false])
            .flatten()
            .any(|branch| {
                self.count(branch).load(Relaxed) == 0 || self.may_lead_to_uncovered(branch)
            })
    }
}

#[derive(Clone)]
struct Counter {
    listings: Arc<[Arc<Coverage>]>,
    lines: Arc<[Option<KnownLine>]>,
    /// With its line.
    deciding: Option<(Deciding, usize)>,
}

impl Counter {
    fn enter(&mut self, line: usize, body: u16, statement: usize) {
        let Some(known) = &self.lines[line] else {
            return;
        };
        known.count(statement).fetch_add(1, Relaxed);
        let deciding = Deciding::begin(&known.statements[statement], body);
        self.deciding = deciding
            .filter(|_| known.may_lead_to_uncovered(statement))
            .map(|it| (it, line));
    }
}

impl Follower for Counter {
    fn program(&mut self, _: &Machine, program: &Program) {
        let sources: Vec<_> = self.listings.iter().map(|it| it.source.clone()).collect();
        let origins = Source::origins(&sources, program).into_iter();
        let lines = origins.zip(&program.lines).map(|(origin, line)| {
            origin.map(|(source, index)| KnownLine {
                coverage: self.listings[source].clone(),
                index,
                statements: statements(line),
            })
        });
        (self.lines, self.deciding) = (lines.collect(), None);
    }

    fn statement(&mut self, _: &Machine, place: Place) {
        self.deciding = None;
        let starts_here = |statement: &Statement| statement.bytes.start == place.offset;
        let known = self.lines[place.index].as_ref();
        if let Some(statement) = known.and_then(|it| it.statements.iter().position(starts_here)) {
            self.enter(place.index, place.body, statement);
        }
    }

    fn stopped(&mut self, _: &Machine) {
        self.deciding = None;
    }

    fn jumping(&mut self, machine: &Machine) {
        self.stopped(machine);
    }

    fn time_to_next_look(&self) -> Option<Micros> {
        self.deciding.map(|_| Micros(1))
    }

    fn look(&mut self, machine: &Machine) {
        let Some((deciding, line)) = &mut self.deciding else {
            return;
        };
        let (line, body, Some(branch)) = (*line, deciding.body, deciding.look(machine)) else {
            return;
        };
        self.deciding = None;
        if let Some(branch) = branch {
            self.enter(line, body, branch);
        }
    }
}
