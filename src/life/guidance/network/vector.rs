//! The network's arithmetic. Sums are taken in a fixed order and with fused multiply-adds, which
//! IEEE 754 defines exactly, so every processor gets the same bits and the same node counts.

pub const WIDTH: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Vector(pub [f32; WIDTH]);

#[expect(clippy::needless_range_loop, reason = "indexing a copy is what compiles to vector code")]
impl Vector {
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        let mut sum = self.0;
        for at in 0..WIDTH {
            sum[at] += other.0[at];
        }
        self.0 = sum;
    }

    #[inline(always)]
    pub fn add_times(&mut self, other: &Self, factor: f32) {
        let mut sum = self.0;
        for at in 0..WIDTH {
            sum[at] = other.0[at].mul_add(factor, sum[at]);
        }
        self.0 = sum;
    }

    #[inline(always)]
    pub fn add_positive(&mut self, other: &Self) {
        let mut sum = self.0;
        for at in 0..WIDTH {
            sum[at] += if other.0[at] > 0.0 { other.0[at] } else { 0.0 };
        }
        self.0 = sum;
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        let mut sums: [f32; 8] = [0.0; 8];
        for at in 0..WIDTH {
            sums[at % 8] = self.0[at].mul_add(other.0[at], sums[at % 8]);
        }
        ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
    }
}

/// Adds each input times a matrix of `WIDTH` rows to its output, `BLOCK` at a time.
#[inline(always)]
pub fn multiply<const BLOCK: usize>(outputs: &mut [Vector], inputs: &[Vector], matrix: &[Vector]) {
    let (blocks, rest) = outputs.as_chunks_mut::<BLOCK>();
    let (input_blocks, input_rest) = inputs.as_chunks::<BLOCK>();
    for (outputs, inputs) in blocks.iter_mut().zip(input_blocks) {
        multiply_block(outputs, inputs, matrix);
    }
    let (pairs, rest) = rest.as_chunks_mut::<2>();
    let (input_pairs, input_rest) = input_rest.as_chunks::<2>();
    for (outputs, inputs) in pairs.iter_mut().zip(input_pairs) {
        multiply_block(outputs, inputs, matrix);
    }
    for (output, input) in rest.iter_mut().zip(input_rest) {
        multiply_block(std::array::from_mut(output), std::array::from_ref(input), matrix);
    }
}

#[inline(always)]
fn multiply_block<const BLOCK: usize>(
    outputs: &mut [Vector; BLOCK],
    inputs: &[Vector; BLOCK],
    matrix: &[Vector],
) {
    let mut sums = *outputs;
    for (at, row) in matrix[..WIDTH].iter().enumerate() {
        for item in 0..BLOCK {
            sums[item].add_times(row, inputs[item].0[at]);
        }
    }
    *outputs = sums;
}

/// Work that is compiled once for each kind of processor. `run`, and all that it calls, must be
/// inlined for that to happen.
pub trait Task: Sized {
    /// `BLOCK` is how many vectors fit in half of the registers.
    fn run<const BLOCK: usize>(self);

    fn run_widest(self) {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx512f,avx2,fma,popcnt,bmi1,bmi2")]
            fn with_avx512(task: impl Task) {
                task.run::<4>();
            }
            #[target_feature(enable = "avx2,fma,popcnt,bmi1,bmi2")]
            fn with_avx2(task: impl Task) {
                task.run::<2>();
            }
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("fma") && has!("popcnt") && has!("bmi1") && has!("bmi2") {
                // SAFETY: the processor has the features that each function is compiled for.
                return unsafe {
                    if has!("avx512f") { with_avx512(self) } else { with_avx2(self) }
                };
            }
        }
        self.run::<2>();
    }
}
