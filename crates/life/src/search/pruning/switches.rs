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
    /// A capturing race is decided by counting.
    pub races: bool,
}

impl Pruning {
    pub const ALL: Self = Self {
        zones: true,
        patterns: true,
        equivalent_moves: true,
        links: true,
        death: true,
        nakade: true,
        races: true,
    };

    /// Zones allow for one ko ban at a time, and `Threats::PassForKo` can have several. That rule
    /// therefore turns off zones, and the two prunings that rely on them.
    pub(in crate::search) fn for_rules(self, passes_for_ko: bool) -> Self {
        if passes_for_ko {
            Self { zones: false, patterns: false, equivalent_moves: false, ..self }
        } else {
            self
        }
    }
}
