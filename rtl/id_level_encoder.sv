// Takes a feature a cycle. Its value picks a level's row, and each unit multiplies a bit of that by
// a bit of the feature's ID. It gives the product plus 1, so that a sum only ever counts up.
module id_level_encoder #(
    parameter int UNITS        = 4,
    parameter int LEVELS       = 100,
    parameter int FEATURE_BITS = 8,
    parameter int SUM_BITS     = 11
) (
    input  logic [  FEATURE_BITS-1:0] feature,
    output logic [              31:0] level,       // The nearest to `feature`.
    input  logic [         UNITS-1:0] id_bits,     // These two are of the feature before.
    input  logic [         UNITS-1:0] level_bits,
    output logic [UNITS*SUM_BITS-1:0] sums
);
  localparam int TOP = (1 << FEATURE_BITS) - 1;

  wire [FEATURE_BITS-1:0] rank = FEATURE_BITS == 1 ? feature : feature ^ FEATURE_BITS'((TOP + 1) / 2);

  if (FEATURE_BITS == 8) begin : g_multiplier
    wire [15:0] scaled = 16'(rank) * 16'(LEVELS - 1) + 16'd127;

    // Below 65,535, this is the quotient by 255.
    assign level = (32'(scaled) + 32'(scaled[15:8]) + 1) >> 8;
  end else begin : g_table
    always_comb begin
      level = 0;
      for (int each = 1; each <= TOP; each++) if (32'(rank) == each) level = (each * (LEVELS - 1) + TOP / 2) / TOP;
    end
  end

  always_comb begin
    for (int unit = 0; unit < UNITS; unit++) begin
      sums[unit*SUM_BITS+:SUM_BITS] = SUM_BITS'({id_bits[unit] == level_bits[unit], 1'b0});
    end
  end
endmodule
