//! BASIC's own stack: the open `GOSUB`s and loops.
//!
//! It grows upwards, and each frame ends in its size, which also tells its kind. A frame holds
//! addresses in the program, in an order that is not the same in all ROMs.

use super::{Machine, Value};
use crate::basic::types::Type;

const GOSUB_SIZE: u16 = 6;
const WHILE_SIZE: u16 = 7;
const INTEGER_FOR_SIZE: u16 = 16;
const REAL_FOR_SIZE: u16 = 22;
const BASIC_RAM: u16 = 0xAC00;
const STACK_SIZE: u16 = 512;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StackFrame {
    /// The address is in the program, or in a direct command.
    Gosub { returns_to: u16 },
    /// A subroutine that a timer, a sound queue or ESC has started. The address is that of the byte
    /// before the statement that it has put off.
    Event { returns_to: u16 },
    /// One of the addresses of a loop is in the statement that began it, or just after that.
    While { addresses: [u16; 3] },
    For {
        /// The address of the variable's value.
        variable: u16,
        limit: Value,
        step: Value,
        addresses: [u16; 4],
    },
}

impl Machine {
    /// The address and the size of each frame, the innermost first.
    fn stack_layout(&self) -> Vec<(u16, u16)> {
        let bottom = self.addresses().stack;
        let frames_below = |pointer: u16| {
            let (mut top, mut frames) = (self.word(pointer), Vec::new());
            while (bottom + 1..=bottom + STACK_SIZE).contains(&top) {
                let size = u16::from(self.peek(top - 1));
                if ![GOSUB_SIZE, WHILE_SIZE, INTEGER_FOR_SIZE, REAL_FOR_SIZE].contains(&size) {
                    return None;
                }
                top -= size;
                frames.push((top, size));
            }
            (top == bottom).then_some(frames)
        };
        // Within an expression, operands lie on top of the frames.
        let mut tops = self.addresses().stack_tops.into_iter();
        tops.find_map(frames_below).unwrap_or_default()
    }

    /// How many subroutines have not returned.
    pub(crate) fn gosub_depth(&self) -> usize {
        let frames = self.stack_layout().into_iter();
        frames.filter(|&(_, size)| size == GOSUB_SIZE).count()
    }

    /// The innermost first.
    pub(crate) fn stack(&self) -> Vec<StackFrame> {
        let frames = self.stack_layout().into_iter();
        frames
            .map(|(at, size)| self.stack_frame(at, size))
            .collect()
    }

    fn stack_frame(&self, at: u16, size: u16) -> StackFrame {
        let kind = match size {
            GOSUB_SIZE => {
                // The other word points to that line's number, which comes before.
                let returns_to = self.word(at + 1).max(self.word(at + 3));
                return match (self.peek(at), returns_to) {
                    (0, _) => StackFrame::Gosub { returns_to },
                    (_, ..BASIC_RAM) => StackFrame::Event { returns_to },
                    // The event's own record holds it, after a byte.
                    (_, record) => StackFrame::Event {
                        returns_to: self.word(record.wrapping_add(1)),
                    },
                };
            }
            WHILE_SIZE => {
                let addresses = self.words_before(at + size - 1);
                return StackFrame::While { addresses };
            }
            INTEGER_FOR_SIZE => Type::Integer,
            _ => Type::Real,
        };
        StackFrame::For {
            variable: self.word(at),
            limit: self.value_at(kind, at + 2),
            step: self.value_at(kind, at + 2 + kind.size()),
            addresses: self.words_before(at + size - 1),
        }
    }

    fn words_before<const COUNT: usize>(&self, end: u16) -> [u16; COUNT] {
        std::array::from_fn(|index| self.word(end - 2 - 2 * index as u16))
    }
}
