//! `gavial picture`, and pictures in a project.

use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::common::Folder;
use crate::project;

fn colour(number: u32) -> Rgb<u8> {
    Rgb([number / 3, number / 9, number].map(|level| [0, 128, 255][level as usize % 3]))
}

/// Of a mode's pixels, in as many colours as the mode has, and at the size given.
fn pattern(mode: u32, (width, height): (u32, u32)) -> RgbImage {
    let pens = [16, 4, 2][mode as usize];
    RgbImage::from_fn(width, height, |x, y| {
        let (x, y) = (x * (160 << mode) / width, y * 200 / height);
        colour(26 - (x * x / 7 + y * 3 + x * y) % pens)
    })
}

fn open(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path(name)).unwrap().into_rgb8()
}

#[test]
fn the_machine_shows_a_picture_of_few_colours_exactly() {
    for mode in 0..3 {
        for size in [(160 << mode, 200), (640, 400)] {
            let listing = format!(
                "MODE {mode}\nREM @inks \"a.png\"\nLOAD\"a.scr\"\nPRINT#8,\"shown\"\nhere:\nGOTO here"
            );
            let folder = project(&[("a.bas", &listing), ("a.png", "")], &[]);
            let manifest = [folder.read("gavial.toml"), format!("mode = {mode}").into()].concat();
            folder.write("gavial.toml", manifest);
            pattern(mode, size).save(folder.path("a.png")).unwrap();
            let script = "until printer contains \"shown\"\nwait 0.5\nscreenshot \"shot.png\"\n";
            folder.script("", script).succeeds();
            let display =
                image::imageops::crop_imm(&open(&folder, "shot.png"), 64, 72, 640, 400).to_image();
            assert!(
                display == pattern(mode, (640, 400)),
                "mode {mode}, {size:?}"
            );
        }
    }
}

#[test]
fn a_screen_and_its_inks_give_the_picture_back() {
    let folder = Folder::new();
    pattern(0, (160, 200)).save(folder.path("a.png")).unwrap();
    let inks = folder.succeeds("picture a.png --mode 0 -o a.scr");
    assert!(
        inks.starts_with("INK 0,") && inks.matches("INK").count() == 16,
        "{inks}"
    );
    folder.succeeds(&format!(
        "picture a.scr --mode 0 --inks {} -o b.png",
        inks.trim().replace(' ', "")
    ));
    assert!(open(&folder, "b.png") == pattern(0, (640, 400)));
}

#[test]
fn another_picture_keeps_its_shape_and_dithering_keeps_its_tones() {
    let folder = Folder::new();
    RgbImage::from_fn(500, 500, |x, _| Rgb([(x * 255 / 499) as u8; 3]))
        .save(folder.path("a.png"))
        .unwrap();
    let error = |flag: &str| {
        let inks = folder.succeeds(&format!("picture a.png --mode 1{flag} -o a.scr"));
        folder.succeeds(&format!(
            "picture a.scr --inks {} -o b.png",
            inks.trim().replace(' ', "")
        ));
        let picture = open(&folder, "b.png");
        assert_eq!([picture[(100, 200)], picture[(540, 200)]], [Rgb([0; 3]); 2]);
        // The square is 400 wide, and is compared in bands of 20.
        let band = |left: u32| {
            let pixels = (left..left + 20).flat_map(|x| (0..400).map(move |y| (120 + x, y)));
            let mean = pixels
                .map(|place| u32::from(picture[place][1]))
                .sum::<u32>()
                / 8000;
            mean.abs_diff((left + 10) * 255 / 400)
        };
        (0..400).step_by(20).map(band).max().unwrap()
    };
    assert!(error("") > 40);
    assert!(error(" --dither") < 10);
}

#[test]
fn cells_become_symbols_row_by_row() {
    let folder = Folder::new();
    let is_set = |x: u32, y: u32| x % 8 == x / 8 + 3 * (y / 8) && y.is_multiple_of(8);
    let lit = RgbImage::from_fn(24, 16, |x, y| colour(if is_set(x, y) { 24 } else { 1 }));
    let drawn = RgbaImage::from_fn(24, 16, |x, y| {
        Rgba([0, 0, 0, if is_set(x, y) { 255 } else { 0 }])
    });
    lit.save(folder.path("lit.png")).unwrap();
    drawn.save(folder.path("drawn.png")).unwrap();
    let symbol = |cell: u32| format!("SYMBOL {},{},0,0,0,0,0,0,0", 250 + cell, 128 >> cell);
    let first: Vec<String> = (0..5).map(symbol).collect();
    let expected = |number| format!("10 {}\n{number} {}\n", first.join(":"), symbol(5));
    assert_eq!(
        folder
            .write("a.bas", "REM @symbols \"lit.png\" 250")
            .succeeds("list a.bas"),
        expected(20)
    );
    assert_eq!(
        folder
            .write("a.bas", "10 REM @symbols \"drawn.png\" 250")
            .succeeds("list a.bas"),
        expected(11)
    );
    folder
        .write("a.bas", "10 REM @symbols \"lit.png\" 250\n11 CLS")
        .fails("list a.bas", "1 free line numbers");
    folder.write("a.bas", "CLS\nREM @symbols \"lit.png\" 251");
    assert_eq!(folder.findings("a.bas"), ["error directive a.bas:2:1"]);
}

#[test]
fn what_is_no_picture_is_named() {
    let folder = Folder::new();
    folder
        .write("a.png", "words")
        .fails("picture a.png -o a.scr", "a.png: it is not a PNG");
    folder
        .write("a.scr", "words")
        .fails("picture a.scr -o b.png", "it holds 5 bytes");
    folder
        .write("a.jpg", b"\xFF\xD8\xFF\xE0")
        .fails("picture a.jpg -o b.scr", "another format than PNG");
    RgbImage::new(9000, 1).save(folder.path("a.png")).unwrap();
    folder.fails("picture a.png -o a.scr", "over the limit of 8192");
}
