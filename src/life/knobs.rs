static mut KNOBS: [i32; 128] = [i32::MIN; 128];
pub(crate) fn load_knobs() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for index in 0..128 {
            if let Some(value) =
                std::env::var(format!("K{index}")).ok().and_then(|text| text.parse().ok())
            {
                unsafe { KNOBS[index] = value };
            }
        }
    });
}
#[inline(always)]
pub(crate) fn knob(index: usize, default: i32) -> i32 {
    let value = unsafe { KNOBS[index] };
    if value == i32::MIN { default } else { value }
}
