/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

#[allow(missing_docs)]
impl Color {
    pub const WHITE: Self = Self::rgb(0xff_ffff);
    pub const INK: Self = Self::rgb(0x1c_1228);
    pub const PANEL: Self = Self::rgb(0x35_2650);
    pub const BORDER: Self = Self::rgb(0x77_739c);
    pub const DIM: Self = Self::rgb(0xb4_b0d0);
    pub const TEXT: Self = Self::rgb(0xff_fbf0);
    pub const HIGHLIGHT: Self = Self::rgb(0xff_d84f);
    pub const GOOD: Self = Self::rgb(0x8c_e070);
    pub const BAD: Self = Self::rgb(0xff_7a70);
    /// What a tool shows where there is no picture.
    #[doc(hidden)]
    pub const VOID: Self = Self::rgb(0x10_0a18);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(rgb: u32) -> Self {
        Self((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The same colour, with another alpha.
    #[must_use]
    pub const fn alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }
}
