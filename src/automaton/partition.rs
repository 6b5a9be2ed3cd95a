//! A partition of `0..n` that can be refined in time proportional to the elements marked.

use std::ops::Range;

/// The range `first..end` of [`Partition::elements`].
#[derive(Clone, Copy)]
struct Part {
    first: u32,
    /// The marked elements stand in `first..marked`.
    marked: u32,
    end: u32,
}

impl Part {
    fn unmarked(range: &Range<u32>) -> Part {
        Part { first: range.start, marked: range.start, end: range.end }
    }
}

/// An element's part, and its index in [`Partition::elements`].
#[derive(Clone, Copy)]
struct Location {
    part: u32,
    index: u32,
}

pub(super) struct Partition {
    /// A permutation of `0..n` in which each part is contiguous.
    elements: Vec<u32>,
    /// The inverse of that permutation.
    locations: Vec<Location>,
    parts: Vec<Part>,
    /// The parts that have a marked element, each once.
    touched: Vec<u32>,
}

impl Partition {
    pub fn new(size: usize) -> Partition {
        let end = size as u32;
        Partition {
            elements: (0..end).collect(),
            locations: (0..end).map(|index| Location { part: 0, index }).collect(),
            parts: vec![Part { first: 0, marked: 0, end }],
            touched: Vec::new(),
        }
    }

    pub fn len(&self) -> u32 {
        self.parts.len() as u32
    }

    pub fn part_of(&self, element: u32) -> u32 {
        self.locations[element as usize].part
    }

    pub fn elements(&self, part: u32) -> &[u32] {
        let Part { first, end, .. } = self.parts[part as usize];
        &self.elements[first as usize..end as usize]
    }

    /// Marks an element for the next `split`. One that is alone in its part needs no mark.
    #[inline]
    pub fn mark(&mut self, element: u32) {
        let location = self.locations[element as usize];
        let part = &mut self.parts[location.part as usize];
        if location.index < part.marked || part.end - part.first == 1 {
            return;
        }
        if part.marked == part.first {
            self.touched.push(location.part);
        }
        let displaced = self.elements[part.marked as usize];
        self.elements.swap(location.index as usize, part.marked as usize);
        self.locations[displaced as usize].index = location.index;
        self.locations[element as usize].index = part.marked;
        part.marked += 1;
    }

    /// Separates marked from unmarked elements, and returns the new parts. The smaller side
    /// gets the new number, so an element changes its number only log n times.
    pub fn split(&mut self) -> Range<u32> {
        let before = self.len();
        while let Some(old) = self.touched.pop() {
            let Part { first, marked, end } = self.parts[old as usize];
            let (new, kept) = if marked - first <= end - marked {
                (first..marked, marked..end)
            } else {
                (marked..end, first..marked)
            };
            self.parts[old as usize] = Part::unmarked(&kept);
            if !new.is_empty() {
                let number = self.len();
                self.parts.push(Part::unmarked(&new));
                for index in new {
                    let element = self.elements[index as usize];
                    self.locations[element as usize].part = number;
                }
            }
        }
        before..self.len()
    }
}
