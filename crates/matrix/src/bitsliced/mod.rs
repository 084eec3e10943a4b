//! The rules of the game for 64 matrices at once, one in each bit (a lane) of a word.
//!
//! A matrix has four facts, chosen so that each is only ever combined by "or". Taken over all the
//! matrices one move away, they become four facts about moves:
//!
//! ```text
//! plane   of a matrix              of its moves
//!   0     R wins moving second     R has a winning move
//!   1     C wins moving second     C has a winning move
//!   2     R does not win first     C has a safe move
//!   3     C does not win first     R has a safe move
//! ```
//!
//! The four planes of 64 lanes fill one 256-bit register.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod word;

pub(super) use word::{Kernel, LANES, Planes, Transfer, Word, include, transfers};

/// Runs a kernel with the widest registers that the processor has.
pub(super) fn run(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if fearless_simd::Level::new().as_avx2().is_some() {
        // SAFETY: the processor has AVX2, which is all that the function requires.
        return unsafe { avx2::run(kernel) };
    }
    kernel.run_with::<Word>();
}
