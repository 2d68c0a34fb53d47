//! Something wrong with a text, and where.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Warning,
    /// The machine would store the line, and fail on it.
    Error,
    /// The machine would not store the listing, or what it would store is not what was meant.
    Refusal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub severity: Severity,
    /// Names the kind of fault, for programs to go by.
    pub code: &'static str,
    pub message: String,
    /// In the text, in bytes.
    pub span: Range<usize>,
    pub help: Option<String>,
    /// What to write in place of the span, if that is known.
    pub fix: Option<String>,
}

impl Severity {
    pub fn of(self, code: &'static str, span: Range<usize>, message: impl Into<String>) -> Finding {
        Finding {
            severity: self,
            code,
            message: message.into(),
            span,
            help: None,
            fix: None,
        }
    }
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.severity > Severity::Warning
    }

    /// For a name that is one slip from `meant`, if there is such a name.
    pub fn suggest(mut self, meant: Option<impl Into<String>>) -> Self {
        self.fix = meant.map(Into::into);
        self.help = self
            .fix
            .as_ref()
            .map(|it| format!("is `{it}` meant?"))
            .or(self.help);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}
