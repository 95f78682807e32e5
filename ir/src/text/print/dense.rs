//! Printing `dense<...>`, `dense_resource<...>` and the `{-# ... #-}` section.

use hashbrown::HashMap;

use super::writer::Writer;
use crate::context::little_endian;
use crate::{DenseElements, ElementType, Name, Resource, ResourceValue};

impl Writer<'_, '_> {
    pub(super) fn dense(&mut self, elements: &DenseElements) {
        let exceeds =
            |limit: Option<usize>| !elements.is_splat() && limit.is_some_and(|limit| elements.len() > limit);
        if exceeds(self.options.elide_elements_above) {
            return self.out.str("dense_resource<__elided__>");
        }
        self.out.str("dense<");
        if elements.is_splat() {
            self.dense_element(elements, 0);
        } else if exceeds(self.options.hex_elements_above) {
            self.hex_elements(elements);
        } else if !elements.is_empty() {
            self.nested_elements(elements, elements.ty().shape(), &mut 0);
        }
        self.out.str(">");
    }

    fn hex_elements(&mut self, elements: &DenseElements) {
        self.out.str("\"0x");
        if elements.ty().element().is_bool() {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1);
            self.out.hex(&elements.bytes().chunks(8).map(pack).collect::<Vec<u8>>());
        } else {
            self.out.hex(elements.bytes());
        }
        self.out.str("\"");
    }

    fn nested_elements(&mut self, elements: &DenseElements, shape: &[i64], next: &mut usize) {
        if let Some((&size, inner)) = shape.split_first() {
            self.list(("[", "]"), 0..size, |writer, _| writer.nested_elements(elements, inner, next));
        } else {
            self.dense_element(elements, *next);
            *next += 1;
        }
    }

    fn dense_element(&mut self, elements: &DenseElements, index: usize) {
        let bytes = elements.bytes_at(index);
        match elements.ty().element() {
            ElementType::Complex(kind) => {
                for (opener, part) in ["(", ","].into_iter().zip(bytes.chunks(bytes.len() / 2)) {
                    self.out.str(opener);
                    self.scalar(ElementType::Float(kind), little_endian(part) as i64);
                }
                self.out.str(")");
            }
            element => self.scalar(element, element.wrap(little_endian(bytes) as i64)),
        }
    }

    pub(super) fn dense_resource(&mut self, key: Name) {
        if self.resources.1.insert(key) {
            self.resources.0.push(key);
        }
        self.out.str("dense_resource<");
        self.out.name(self.cx.str(key));
        self.out.str(">");
    }

    /// Prints the data of the `dense_resource`s that were printed, and every other resource.
    pub(super) fn resource_section(&mut self) {
        let cx = self.cx;
        let used = self.resources.0.iter().filter_map(|&key| cx.dense_resource(key));
        let others = cx.resources().iter().filter(|it| it.external || cx.str(it.group) != "builtin");
        let mut resources: Vec<&Resource> = used.chain(others).filter(|it| !self.is_elided(it)).collect();
        if resources.is_empty() {
            return;
        }
        let mut group_order = HashMap::new();
        for (index, resource) in resources.iter().enumerate() {
            group_order.entry(resource.group).or_insert(index);
        }
        resources.sort_by_key(|it| (it.external, group_order[&it.group]));
        self.out.str("\n{-#");
        self.lines("\n  ", resources.chunk_by(|a, b| a.external == b.external), |writer, section| {
            writer.out.str(if section[0].external {
                "external_resources: {"
            } else {
                "dialect_resources: {"
            });
            writer.lines("\n    ", section.chunk_by(|a, b| a.group == b.group), Self::resource_group);
            writer.out.str("\n  }");
        });
        self.out.str("\n#-}\n");
    }

    fn is_elided(&self, resource: &Resource) -> bool {
        let ResourceValue::Blob { data, .. } = &resource.value else { return false };
        self.options
            .elide_resources_above
            .is_some_and(|limit| "\"0x00000000\"".len() + 2 * data.len() > limit)
    }

    fn resource_group(&mut self, group: &[&Resource]) {
        self.out.name(self.cx.str(group[0].group));
        self.out.str(": {");
        self.lines("\n      ", group, |writer, resource| {
            writer.out.name(writer.cx.str(resource.key));
            writer.out.str(": ");
            match &resource.value {
                ResourceValue::Attr(attr) => writer.attr(*attr),
                ResourceValue::Blob { alignment, data } => {
                    writer.out.str("\"0x");
                    writer.out.hex(&alignment.to_le_bytes());
                    writer.out.hex(data);
                    writer.out.str("\"");
                }
            }
        });
        self.out.str("\n    }");
    }

    /// Prints each item after `line_start`, with commas between.
    fn lines<T>(
        &mut self,
        line_start: &str,
        items: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.out.str(if index == 0 { "" } else { "," });
            self.out.str(line_start);
            print(self, item);
        }
    }
}
