//! The picture, as the beam draws it.

use super::*;
use crate::cpc::{Picture, firmware_colour};

/// The top left corner of the standard 640 × 200 display.
const LEFT: usize = Picture::DISPLAY_ORIGIN.0;
const TOP: usize = Picture::DISPLAY_ORIGIN.1;
const BORDER: u8 = 16;
// Colours as `INK` numbers them, and the hardware's numbers for them.
const BLUE: u8 = 1;
const RED: u8 = 6;
const GREEN: u8 = 18;
const WHITE: u8 = 26;

impl Cpc {
    fn ink(&mut self, pen: u8, colour: u8) {
        let hardware = (0..32).find(|&it| firmware_colour(it) == colour).unwrap();
        self.out(GATE_ARRAY, pen);
        self.out(GATE_ARRAY, 0x40 | hardware);
    }

    /// Runs on to this character of this line of the CRTC's frame.
    fn reach(&mut self, row: u8, raster: u8, column: u8) {
        loop {
            self.pass(Micros(1));
            self.board.catch_up_video(self.now());
            let crtc = &self.board.video.crtc;
            if (crtc.row, crtc.raster, crtc.column) == (row, raster, column) {
                break;
            }
        }
    }

    /// The picture that is being drawn.
    fn finish_picture(&mut self) -> Picture {
        let frames = self.picture().unwrap().0;
        while self.picture().unwrap().0 == frames {
            self.pass(LINE);
            self.catch_up();
        }
        self.picture().unwrap().1.clone()
    }
}

fn showing(crtc: CrtcType) -> Cpc {
    let mut cpc = halted(crtc);
    for (pen, colour) in [(0, BLUE), (1, WHITE), (3, RED), (BORDER, GREEN)] {
        cpc.ink(pen, colour);
    }
    cpc.show(true);
    cpc.pass(Micros::FRAME * 2);
    cpc
}

fn pixels<const COUNT: usize>(picture: &Picture, x: usize, y: usize) -> [u8; COUNT] {
    let row = picture.rows().nth(y).unwrap();
    std::array::from_fn(|n| firmware_colour(row[x + n]))
}

#[test]
fn the_display_is_640_by_200_in_its_border() {
    for crtc in CrtcType::ALL {
        let picture = showing(crtc).photograph();
        assert_eq!(pixels(&picture, LEFT - 1, TOP), [GREEN, BLUE]);
        assert_eq!(pixels(&picture, LEFT + 639, TOP + 199), [BLUE, GREEN]);
        assert_eq!(pixels(&picture, LEFT, TOP - 1), [GREEN]);
        assert_eq!(pixels(&picture, LEFT, TOP + 200), [GREEN]);
    }
}

#[test]
fn a_byte_is_two_four_or_eight_pixels() {
    for (mode, expected) in [
        (0, [RED, RED, RED, RED, WHITE, WHITE, WHITE, WHITE]),
        (1, [RED, RED, WHITE, WHITE, BLUE, BLUE, BLUE, BLUE]),
        (2, [WHITE, WHITE, BLUE, BLUE, WHITE, BLUE, BLUE, BLUE]),
    ] {
        let mut cpc = showing(CrtcType::default());
        cpc.out(GATE_ARRAY, 0x8C | mode);
        cpc.poke(0xC800 + 80, &[0b1100_1000]);
        assert_eq!(pixels(&cpc.photograph(), LEFT, TOP + 9), expected);
    }
}

#[test]
fn a_colour_changes_within_the_line_and_a_mode_at_the_next() {
    let mut cpc = showing(CrtcType::default());
    cpc.poke(0xC000, &[0xF0; BANK]);
    cpc.reach(10, 0, 20);
    cpc.ink(1, RED);
    cpc.out(GATE_ARRAY, 0x8E);
    let picture = cpc.finish_picture();
    let change = LEFT + 20 * 16 - 8;
    assert_eq!(pixels(&picture, change - 1, TOP + 80), [WHITE, RED]);
    assert_eq!(pixels(&picture, LEFT + 600, TOP + 80), [RED; 8]);
    assert_eq!(pixels(&picture, LEFT + 3, TOP + 81), [RED, BLUE]);
}

#[test]
fn a_write_shows_only_if_it_is_ahead_of_the_beam() {
    // LD (&C000),A and LD (&C780),A: the first row and the last.
    let mut cpc = showing(CrtcType::default());
    cpc.poke(CODE, &[0x32, 0x00, 0xC0, 0x32, 0x80, 0xC7, HALT]);
    cpc.reach(0, 0, 0);
    cpc.pass(LINE * 20);
    (cpc.cpu.pc, cpc.cpu.a, cpc.cpu.halted) = (CODE, 0xFF, false);
    let picture = cpc.finish_picture();
    assert_eq!(pixels(&picture, LEFT, TOP), [BLUE]);
    assert_eq!(pixels(&picture, LEFT, TOP + 192), [RED]);
}

#[test]
fn the_start_address_scrolls_the_display() {
    let mut cpc = showing(CrtcType::default());
    cpc.poke(0xC000 + 82, &[0xFF]);
    cpc.set_crtc(&[(13, 41)]);
    cpc.pass(Micros::FRAME);
    assert_eq!(pixels(&cpc.photograph(), LEFT + 7, TOP), [RED, BLUE]);
}

#[test]
fn overscan_fills_the_tube_from_two_banks() {
    let mut cpc = showing(CrtcType::default());
    cpc.poke(0xC000, &[0xFF; BANK]);
    cpc.set_crtc(&[(1, 48), (2, 50), (6, 35), (7, 35), (12, 0x2C)]);
    cpc.pass(Micros::FRAME * 3);
    let picture = cpc.photograph();
    assert_eq!(pixels(&picture, 0, 0), [BLUE; Picture::WIDTH]);
    assert_eq!(
        pixels(&picture, 0, Picture::HEIGHT - 1),
        [RED; Picture::WIDTH]
    );
}

#[test]
fn a_rupture_gives_the_lower_part_its_own_memory() {
    for crtc in CrtcType::ALL {
        let mut cpc = showing(crtc);
        cpc.poke(0x8000, &[0xFF; BANK - 256]);
        cpc.reach(2, 0, 0);
        cpc.set_crtc(&[(4, 9), (7, 20), (12, 0x20)]);
        cpc.reach(1, 0, 0);
        cpc.set_crtc(&[(4, 28)]);
        let picture = cpc.finish_picture();
        assert_eq!(pixels(&picture, LEFT, TOP + 79), [BLUE]);
        assert_eq!(pixels(&picture, LEFT, TOP + 80), [RED]);
    }
}

#[test]
fn only_type_1_takes_a_new_address_during_the_first_row() {
    for (crtc, expected) in CrtcType::ALL.into_iter().zip([BLUE, RED]) {
        let mut cpc = showing(crtc);
        cpc.poke(0x8000, &[0xFF; BANK - 256]);
        cpc.reach(0, 3, 10);
        cpc.set_crtc(&[(12, 0x20)]);
        assert_eq!(pixels(&cpc.finish_picture(), LEFT, TOP + 4), [expected]);
    }
}

#[test]
fn frames_of_one_row_start_the_vertical_sync_only_once() {
    for crtc in CrtcType::ALL {
        let mut cpc = halted(crtc);
        cpc.reach(0, 0, 10);
        cpc.set_crtc(&[(4, 0), (7, 0)]);
        let in_sync = [1, 20, 20].map(|lines| {
            cpc.pass(LINE * lines);
            cpc.inp(0xF500) & 1
        });
        assert_eq!(in_sync, [1, 0, 0]);
    }
}

#[test]
fn programs_can_tell_the_types_apart() {
    for (crtc, expected) in CrtcType::ALL.into_iter().zip([(0x30, 8), (0, 16)]) {
        let mut cpc = halted(crtc);
        cpc.out(0xBC00, 12);
        let sync_lines = (0..312).filter(|_| {
            cpc.pass(LINE);
            cpc.inp(0xF500) & 1 != 0
        });
        let sync_lines = sync_lines.count();
        assert_eq!((cpc.inp(0xBF00), sync_lines), expected);
    }
}
