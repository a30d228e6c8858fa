use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage, imageops};
use parlour_vision::{Error, Hints, Pixels, Reading, read_picture};

use crate::drawing::*;

const TILES: [u8; 12] = [4, 1, 11, 7, 2, 9, 0, 5, 8, 10, 3, 6];
const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn opened(bytes: &[u8]) -> Result<Reading, Error> {
    read_picture(&Pixels::decode(bytes)?, &Hints::default())
}

#[test]
fn each_format_and_depth_of_colour_is_read() {
    let image = DynamicImage::from(numbered(&TILES, 4));
    let mut clear = image.to_rgba8();
    clear.pixels_mut().filter(|pixel| pixel[0] > 200).for_each(|pixel| pixel.0 = [0; 4]);
    let others = [image.to_luma8().into(), image.to_rgb16().into(), DynamicImage::from(clear)];
    let files = FORMATS.map(|format| saved(image.clone(), format));
    for file in files.into_iter().chain(others.map(|image| saved(image, ImageFormat::Png))) {
        assert!(Pixels::is_picture(&file[..16]));
        assert_sure(&opened(&file).unwrap(), &TILES);
    }
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let image = numbered(&TILES, 4);
    let stored: [(u8, RgbImage); 4] = [
        (2, imageops::flip_horizontal(&image)),
        (3, imageops::rotate180(&image)),
        (6, imageops::rotate270(&image)),
        (8, imageops::rotate90(&image)),
    ];
    for (orientation, image) in stored {
        let exif = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]];
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder.set_exif_metadata(exif.concat()).unwrap();
        encoder.encode_image(&image).unwrap();
        assert_sure(&opened(&file).unwrap(), &TILES);
    }
}

#[test]
fn limits_are_checked_from_the_header() {
    let file = saved(plain(8, 8, WHITE), ImageFormat::Jpeg);
    let size = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5;
    for (width, height) in [(8000_u16, 7000_u16), (16_385, 8), (65_535, 65_535)] {
        let mut file = file.clone();
        file[size..size + 4].copy_from_slice([height, width].map(u16::to_be_bytes).as_flattened());
        assert_eq!(opened(&file), Err(Error::TooLarge(width.into(), height.into())));
    }
    assert_eq!(opened(&vec![0; Pixels::MAX_BYTES + 1]), Err(Error::TooLong));
    assert!(matches!(Pixels::from_rgba(2, 2, &[0; 15]), Err(Error::Damaged(_))));
}

#[test]
fn a_file_that_is_cut_short_never_gives_a_sure_but_wrong_board() {
    for file in FORMATS.map(|format| saved(numbered(&TILES, 4), format)) {
        assert!(matches!(opened(&file[..20]), Err(Error::Damaged(_))));
        for tenths in [2, 5, 7, 9] {
            if let Ok(reading) = opened(&file[..file.len() * tenths / 10]) {
                assert!(reading.doubt.is_some() || tiles(&reading) == TILES);
            }
        }
    }
}

#[test]
fn other_kinds_of_picture_are_known_and_refused() {
    for start in [&b"GIF89a\x01\0"[..], b"\0\0\0\x18ftypheic", b"BM6\x10\0\0", b"II*\0\x08\0"] {
        assert!(Pixels::is_picture(start));
        assert_eq!(opened(start), Err(Error::Format));
    }
    for text in ["", "1 2/3 0", "BM A/B 0", "P1 P2/P3 0"] {
        assert!(!Pixels::is_picture(text.as_bytes()));
    }
}
