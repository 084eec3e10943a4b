//! Fights: their chains, liberty matrices and verdicts.
