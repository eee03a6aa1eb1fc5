// Closes the gaps between the wanted bits. Each level joins two runs into one.
module compactor #(
    parameter int BITS = 16
) (
    input  logic [BITS-1:0] bits,
    input  logic [BITS-1:0] wanted,
    output logic [BITS-1:0] run,     // 0 above its length.
    output logic [    31:0] length
);
  localparam int LEVELS = $clog2(BITS);
  localparam int PADDED = 1 << LEVELS;

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int RUNS = PADDED >> level;
    localparam int SIZE = 1 << level;

    logic [PADDED-1:0] runs;
    logic [RUNS*(level+1)-1:0] lengths;

    if (level == 0) begin : g_bits
      assign runs = PADDED'(bits) & PADDED'(wanted);
      assign lengths = PADDED'(wanted);
    end else begin : g_pairs
      localparam int HALF = SIZE / 2;
      wire [PADDED-1:0] halves = g_level[level-1].runs;
      wire [2*RUNS*level-1:0] counts = g_level[level-1].lengths;

      always_comb begin
        for (int pair = 0; pair < RUNS; pair++) begin
          runs[pair*SIZE+:SIZE] = SIZE'(halves[pair*SIZE+:HALF]) |
                                  SIZE'(halves[pair*SIZE+HALF+:HALF]) << counts[2*pair*level+:level];
          lengths[pair*(level+1)+:level+1] =
              {1'b0, counts[2*pair*level+:level]} + {1'b0, counts[(2*pair+1)*level+:level]};
        end
      end
    end
  end

  wire unused = &g_level[LEVELS].runs;
  assign run = g_level[LEVELS].runs[BITS-1:0];
  assign length = 32'(g_level[LEVELS].lengths);
endmodule
