// The part of `whole` that starts at bit `index * GRAIN`, for an index below PLACES. Past the end of
// `whole` it reads 0. The highest bit of the index chooses first, so while the index counts, the
// widest levels switch least.
module selector #(
    parameter int WHOLE_BITS = 8,
    parameter int PART_BITS  = 2,
    parameter int GRAIN      = PART_BITS,
    parameter int PLACES     = (WHOLE_BITS + GRAIN - 1) / GRAIN
) (
    input  logic [WHOLE_BITS-1:0] whole,
    input  logic [          31:0] index,
    output logic [ PART_BITS-1:0] part
);
  localparam int LEVELS = $clog2(PLACES);

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    localparam int LEFT = level == 0 ? PLACES : 1 << LEVELS - level;  // The places still open.
    localparam int BITS = PART_BITS + GRAIN * (LEFT - 1);

    logic [BITS-1:0] open;

    if (level == 0) begin : g_whole
      assign open = BITS'(whole);
    end else begin : g_half
      localparam int MOVED = PART_BITS + GRAIN * ((level == 1 ? PLACES - LEFT : LEFT) - 1);

      always_comb begin
        open = g_level[level-1].open[BITS-1:0];
        if (index[LEVELS-level]) open[MOVED-1:0] = g_level[level-1].open[GRAIN*LEFT+:MOVED];
      end
    end
  end

  wire unused = &{index, whole};
  assign part = g_level[LEVELS].open;
endmodule
