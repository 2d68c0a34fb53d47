//! The three models.

use std::fmt;

use crate::basic::Version;

/// A model of CPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// 64 KB and BASIC 1.0.
    Cpc464,
    /// 64 KB and BASIC 1.1.
    Cpc664,
    /// 128 KB and BASIC 1.1.
    #[default]
    Cpc6128,
}

impl Model {
    pub(crate) const ALL: [Self; 3] = [Self::Cpc464, Self::Cpc664, Self::Cpc6128];

    pub(crate) fn number(self) -> &'static str {
        match self {
            Self::Cpc464 => "464",
            Self::Cpc664 => "664",
            Self::Cpc6128 => "6128",
        }
    }

    /// By `464`, `664` or `6128`.
    pub(crate) fn numbered(number: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.number() == number)
    }

    pub(crate) fn basic(self) -> Version {
        match self {
            Self::Cpc464 => Version::V1_0,
            Self::Cpc664 | Self::Cpc6128 => Version::V1_1,
        }
    }

    /// The last slot in which its firmware looks for a background ROM.
    pub(super) fn last_started_slot(self) -> u8 {
        match self {
            Self::Cpc464 => 7,
            Self::Cpc664 | Self::Cpc6128 => 15,
        }
    }
}

/// `464`, `664` or `6128`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.number())
    }
}
