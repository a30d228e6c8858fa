//! The colours and proportions that all pictures share.

/// Red, green and blue.
pub(super) type Color = [u8; 3];

pub(super) const FRAME: Color = [0x23, 0x31, 0x42];
pub(super) const PAPER: Color = [0xfb, 0xf8, 0xf1];
pub(super) const MUTED: Color = [0x76, 0x80, 0x8c];
pub(super) const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
/// The gap between tiles, the radius of their corners and the depth of their lower edge, as parts
/// of the distance from one cell to the next.
pub(super) const GAP: f32 = 0.08;
pub(super) const CORNER: f32 = 0.14;
pub(super) const EDGE: f32 = 0.06;

/// What a tile's colour says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tone {
    Astray,
    Home,
    Moved,
}

impl Tone {
    pub const ALL: [Self; 3] = [Self::Astray, Self::Home, Self::Moved];

    /// The colours of the face, the lower edge and the number.
    pub fn colors(self) -> [Color; 3] {
        match self {
            Self::Astray => [[0xf7, 0xee, 0xdc], [0xcd, 0xbd, 0x9f], FRAME],
            Self::Home => [[0x2b, 0x8a, 0x80], [0x1c, 0x63, 0x5e], [0xff, 0xff, 0xff]],
            Self::Moved => [[0xf6, 0xb1, 0x3d], [0xc4, 0x80, 0x1a], FRAME],
        }
    }
}
