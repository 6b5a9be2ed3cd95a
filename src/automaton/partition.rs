//! A partition of `0..n` that can be refined in time proportional to the elements marked.

use std::ops::Range;

#[derive(Clone, Copy)]
struct Part {
    first: u32,
    /// The marked elements stand in `first..marked`.
    marked: u32,
    end: u32,
}

#[derive(Clone, Copy)]
struct Spot {
    part: u32,
    index: u32,
}

pub(super) struct Partition {
    elements: Vec<u32>,
    spots: Vec<Spot>,
    parts: Vec<Part>,
    touched: Vec<u32>,
}

impl Partition {
    pub fn new(size: usize) -> Partition {
        let end = size as u32;
        Partition {
            elements: (0..end).collect(),
            spots: (0..end).map(|index| Spot { part: 0, index }).collect(),
            parts: vec![Part { first: 0, marked: 0, end }],
            touched: Vec::new(),
        }
    }

    pub fn len(&self) -> u32 {
        self.parts.len() as u32
    }

    pub fn part_of(&self, element: u32) -> u32 {
        self.spots[element as usize].part
    }

    pub fn elements(&self, part: u32) -> &[u32] {
        let Part { first, end, .. } = self.parts[part as usize];
        &self.elements[first as usize..end as usize]
    }

    #[inline]
    pub fn mark(&mut self, element: u32) {
        let spot = self.spots[element as usize];
        let part = &mut self.parts[spot.part as usize];
        if spot.index < part.marked || part.end - part.first == 1 {
            return;
        }
        if part.marked == part.first {
            self.touched.push(spot.part);
        }
        let displaced = self.elements[part.marked as usize];
        self.elements.swap(spot.index as usize, part.marked as usize);
        self.spots[displaced as usize].index = spot.index;
        self.spots[element as usize].index = part.marked;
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
            let unmarked = |range: &Range<u32>| Part {
                first: range.start,
                marked: range.start,
                end: range.end,
            };
            self.parts[old as usize] = unmarked(&kept);
            if !new.is_empty() {
                let number = self.len();
                self.parts.push(unmarked(&new));
                new.for_each(|index| {
                    self.spots[self.elements[index as usize] as usize].part = number
                });
            }
        }
        before..self.len()
    }
}
