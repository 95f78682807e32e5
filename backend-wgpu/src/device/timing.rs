//! Times each dispatch by the device's own clock, while a [profile] is recorded.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ttir_kernels::profile::{self, Event};
use wgpu::{BufferUsages, Features};

pub(crate) struct Timing {
    /// The name of the kernel whose dispatches are being queued.
    pub(crate) kernel: &'static str,
    /// The nanoseconds in a tick, if the device has timestamps.
    period: Option<f64>,
    /// An event for each dispatch of the batch, still without its times.
    expected: Vec<Event>,
    /// When the last batch that was timed ended.
    idle_since: Arc<Mutex<Instant>>,
}

/// Times one batch.
pub(super) struct Stopwatch {
    queries: wgpu::QuerySet,
    laps: u32,
    events: Vec<Event>,
    period: f64,
    idle_since: Arc<Mutex<Instant>>,
}

impl Timing {
    /// What a device on `adapter` must be opened with.
    pub(super) fn features(adapter: &wgpu::Adapter) -> Features {
        if profile::is_on() { adapter.features() & Features::TIMESTAMP_QUERY } else { Features::empty() }
    }

    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let period = device
            .features()
            .contains(Features::TIMESTAMP_QUERY)
            .then(|| queue.get_timestamp_period().into());
        Self { kernel: "", period, expected: Vec::new(), idle_since: Arc::new(Mutex::new(Instant::now())) }
    }

    pub(super) fn event(&self, category: &'static str, workgroups: usize) -> Event {
        Event::new(category, self.kernel).count("workgroups", workgroups)
    }

    /// Notes the dispatch that is recorded next. Every dispatch must be noted.
    pub(super) fn expect(&mut self, workgroups: usize) {
        if self.period.is_some() {
            self.expected.push(self.event("gpu", workgroups));
        }
    }

    /// The stopwatch of the batch that is about to be encoded, if it has anything to time.
    pub(super) fn stopwatch(&mut self, device: &wgpu::Device) -> Option<Stopwatch> {
        let period = self.period.filter(|_| !self.expected.is_empty())?;
        let (events, idle_since) = (std::mem::take(&mut self.expected), self.idle_since.clone());
        let (ty, count) = (wgpu::QueryType::Timestamp, 2 * events.len() as u32);
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count });
        Some(Stopwatch { queries, laps: 0, events, period, idle_since })
    }
}

impl Stopwatch {
    /// A pass for the next dispatch alone, since not every adapter has timestamps inside a pass.
    pub(super) fn lap(&mut self, encoder: &mut wgpu::CommandEncoder) -> wgpu::ComputePass<'static> {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * self.laps),
            end_of_pass_write_index: Some(2 * self.laps + 1),
        });
        self.laps += 1;
        encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes })
            .forget_lifetime()
    }

    /// Has the events recorded once the batch has run. Nothing waits for that.
    pub(super) fn stop(self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder) {
        let size = u64::from(2 * self.laps * wgpu::QUERY_SIZE);
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        encoder.resolve_query_set(&self.queries, 0..2 * self.laps, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
        let submitted = Instant::now();
        encoder.map_buffer_on_submit(&readable.clone(), wgpu::MapMode::Read, .., move |mapped| {
            if let Some(bytes) = mapped.ok().and_then(|()| readable.get_mapped_range(..).ok()) {
                self.record(submitted, &bytemuck::pod_collect_to_vec(&bytes));
            }
        });
    }

    /// The two clocks have no common origin, so the batch is taken to start as soon as it could.
    fn record(self, submitted: Instant, ticks: &[[u64; 2]]) {
        let mut idle_since = self.idle_since.lock().unwrap_or_else(PoisonError::into_inner);
        let origin = submitted.max(*idle_since);
        let time = |tick: u64| {
            origin + Duration::from_nanos((tick.saturating_sub(ticks[0][0]) as f64 * self.period) as u64)
        };
        for (mut event, &[start, end]) in self.events.into_iter().zip(ticks) {
            // A GPU may begin a pass before the last has ended, but the events of a track must not overlap.
            (event.thread, event.start) = (None, time(start).max(*idle_since));
            *idle_since = time(end).max(event.start);
            event.duration = *idle_since - event.start;
            event.record();
        }
    }
}
