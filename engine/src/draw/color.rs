//! Colours, and the palette of the stock scenes.

/// A colour: red, green, blue and alpha, where an alpha of 255 is opaque.
///
/// ```
/// use reprise_engine::draw::Color;
///
/// assert_eq!(Color::rgb(0xff_8000).alpha(64), Color([255, 128, 0, 64]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Pure white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(0xff_ffff);
    /// Near black, for outlines.
    pub const INK: Self = Self::rgb(0x1c_1228);
    /// Dark purple, for the inside of a panel.
    pub const PANEL: Self = Self::rgb(0x35_2650);
    /// Grey purple, for the edge of a panel.
    pub const BORDER: Self = Self::rgb(0x77_739c);
    /// Pale purple, for text that matters less.
    pub const DIM: Self = Self::rgb(0xb4_b0d0);
    /// Off-white, for ordinary text.
    pub const TEXT: Self = Self::rgb(0xff_fbf0);
    /// Yellow, for what is selected or important.
    pub const HIGHLIGHT: Self = Self::rgb(0xff_d84f);
    /// Green, for success.
    pub const GOOD: Self = Self::rgb(0x8c_e070);
    /// Red, for failure.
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
