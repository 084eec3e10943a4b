//! A word in one 256-bit register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::word::{Kernel, Planes, Word};

#[target_feature(enable = "avx2")]
pub(super) fn run(kernel: impl Kernel) {
    kernel.run_with::<Avx2>();
}

/// Private, so that only [`run`] can make one, and so only where the processor has AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

// SAFETY, for each block: the intrinsics touch no memory and need only AVX2; a `Word` and an
// `__m256i` are both 32 bytes, in which any bits are valid.
impl Planes for Avx2 {
    #[inline(always)]
    fn load(word: &Word) -> Self {
        Self(unsafe { transmute::<[u64; 4], __m256i>(word.0) })
    }

    #[inline(always)]
    fn store(self) -> Word {
        Word(unsafe { transmute::<__m256i, [u64; 4]>(self.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn only(self, lanes: u64) -> Self {
        Self(unsafe { _mm256_and_si256(self.0, _mm256_set1_epi64x(lanes as i64)) })
    }

    #[inline(always)]
    fn rotate(self, by: u32) -> Self {
        Self(unsafe {
            let left = _mm256_set1_epi64x(by.into());
            let right = _mm256_sub_epi64(_mm256_set1_epi64x(64), left);
            _mm256_or_si256(_mm256_sllv_epi64(self.0, left), _mm256_srlv_epi64(self.0, right))
        })
    }

    #[inline(always)]
    fn is_same(self, other: Self) -> bool {
        unsafe {
            let difference = _mm256_xor_si256(self.0, other.0);
            _mm256_testz_si256(difference, difference) == 1
        }
    }

    #[inline(always)]
    fn decide(self) -> Self {
        Self(unsafe {
            let halves_swapped = _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0);
            let upper_half_set = _mm256_or_si256(self.0, _mm256_set_epi64x(-1, -1, 0, 0));
            _mm256_andnot_si256(halves_swapped, upper_half_set)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::transfers;
    use super::*;
    use crate::Game;

    /// Settles random words, with every operation on the way.
    struct Sample<'a>(&'a mut Vec<[u64; 4]>);

    impl Kernel for Sample<'_> {
        #[inline(always)]
        fn run_with<P: Planes>(self) {
            let mut rng = fastrand::Rng::with_seed(3);
            for step in 1..64 {
                let within = transfers((step..64).map(|lane| (lane - step, lane)));
                let mut sparse = || rng.u64(..) & rng.u64(..) & rng.u64(..);
                let word = P::load(&Word([sparse(), sparse(), sparse(), sparse()]))
                    .rotate(step as u32 - 1);
                let (moves, facts) = word.settle(&within, Game::SekiI, sparse(), sparse());
                self.0.extend([moves.store().0, facts.store().0]);
            }
        }
    }

    #[test]
    fn the_portable_path_agrees_with_the_one_that_this_processor_takes() {
        let (mut chosen, mut portable) = (Vec::new(), Vec::new());
        crate::bitsliced::run(Sample(&mut chosen));
        Sample(&mut portable).run_with::<Word>();
        assert_eq!(chosen, portable);
    }
}
