//! The results as JUnit XML, a suite for each file.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::report::TestResult;

pub(super) fn xml(results: &[TestResult]) -> Result<String> {
    let mut report = Report::new("gavial test");
    for results in results.chunk_by(|one, other| one.file == other.file) {
        let mut suite = TestSuite::new(text(&results[0].file));
        suite.set_time(results.iter().map(|result| result.time).sum());
        suite.add_test_cases(results.iter().map(case));
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

/// Without the two characters that XML forbids and that are not control codes.
fn text(text: &str) -> String {
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

fn case(result: &TestResult) -> TestCase {
    let status = result
        .problem
        .as_ref()
        .map_or(TestCaseStatus::success(), |problem| {
            let mut status = TestCaseStatus::non_success(if problem.has_run {
                NonSuccessKind::Failure
            } else {
                NonSuccessKind::Error
            });
            status.set_message(text(&problem.summary));
            status.set_description(text(&problem.explanation));
            status
        });
    let mut case = TestCase::new(text(&result.name), status);
    case.set_classname(text(&result.file)).set_time(result.time);
    if !result.output.is_empty() {
        case.set_system_out(text(&result.output));
    }
    case
}
