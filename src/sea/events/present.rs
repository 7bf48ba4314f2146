//! A sea's events at one instant.

use std::sync::{Arc, OnceLock};

use super::kinds::Wake;
use super::log::Log;
use super::passing::Passing;
use super::standing::Standing;

#[derive(Debug, Clone, Default)]
pub(crate) struct Stirred {
    /// The sea's own, and those that its bodies have made.
    pub logs: [Log; 2],
    /// Wakes that are only shaded.
    pub pictured: Vec<Wake>,
    pub standing: Option<Arc<Standing>>,
    /// Worked out when it is first wanted. None where there are no events.
    pub passing: Option<Arc<OnceLock<Passing>>>,
}

impl Stirred {
    pub fn of(logs: [Log; 2]) -> Self {
        Self { logs, ..Self::default() }
    }

    pub fn has_events(&self) -> bool {
        self.logs.iter().any(|log| !log.is_empty())
    }
}
