//! Each kind of pruning can be switched off, which must change no answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    pub zones: bool,
    pub patterns: bool,
    pub equivalent_moves: bool,
    /// Stones with two ways to connect are safe.
    pub links: bool,
    /// Stones with no room for two eyes are dead.
    pub death: bool,
    /// An eye space with a stone on its vital point is one eye.
    pub nakade: bool,
}

impl Pruning {
    pub const ALL: Self = Self {
        zones: true,
        patterns: true,
        equivalent_moves: true,
        links: true,
        death: true,
        nakade: true,
    };

    /// Zones know of one ko ban, and not of the many that can stand where each needs its own pass.
    pub(in crate::search) fn for_rules(self, passes_for_ko: bool) -> Self {
        if passes_for_ko {
            Self { zones: false, patterns: false, equivalent_moves: false, ..self }
        } else {
            self
        }
    }
}
