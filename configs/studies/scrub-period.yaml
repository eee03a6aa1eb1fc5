description: How often must the memory be scrubbed at 50 queries a second, and what does that cost?
dataset: {name: cardio}
model: {dimensions: 2000, bits: 8}
platform: {input: stream, search: {lanes: 128}}
workload: {rate_hz: 50}
memory:
  faults: upset
  upset: {rate_per_bit_s: 1e-6} # Assumed, and far above any natural rate. Put in your own.
sweep:
  memory.protection: [none, secded]
  memory.upset.scrub_s: [10 ms, 1 s, 1 min, 1 h, 1 day]
goal: {max_loss: 0.01, max_silent_rate: 1e-3, minimize: memory-energy}
