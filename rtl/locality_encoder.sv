// ReHD's encoder. Each unit multiplies one new feature by its sign. Its sum is its neighbour's, plus
// that product, minus the one that has left the window.
module locality_encoder #(
    parameter int UNITS        = 4,
    parameter int WINDOW       = 12,
    parameter int FEATURE_BITS = 8,
    parameter int SUM_BITS     = 12
) (
    input  logic                          clk,
    input  logic                          restart,
    input  logic                          valid,
    input  logic [UNITS*FEATURE_BITS-1:0] features,
    input  logic [             UNITS-1:0] signs,
    output logic [    UNITS*SUM_BITS-1:0] sums
);
  localparam int BITS = FEATURE_BITS + 1;  // Of a product.

  logic signed [BITS-1:0] feature;
  logic [WINDOW*BITS-1:0] history;
  logic [SUM_BITS-1:0] carried;
  logic [UNITS*BITS-1:0] fresh;
  wire [(WINDOW+UNITS)*BITS-1:0] products = {fresh, history};

  always_comb begin
    for (int unit = 0; unit < UNITS; unit++) begin
      feature = BITS'($signed(features[unit*FEATURE_BITS+:FEATURE_BITS]));
      if (FEATURE_BITS == 1) feature = feature[0] ? 1 : -1;
      fresh[unit*BITS+:BITS] = signs[unit] ? feature : -feature;
    end
  end

  // A chain of running sums would be UNITS adders deep. Brent and Kung's network takes twice the
  // adders, and is 2 log UNITS deep.
  always_comb begin
    for (int unit = 0; unit < UNITS; unit++) begin
      sums[unit*SUM_BITS+:SUM_BITS] = SUM_BITS'($signed(products[(unit+WINDOW)*BITS+:BITS])) -
                                      SUM_BITS'($signed(products[unit*BITS+:BITS]));
    end
    sums[0+:SUM_BITS] = $signed(sums[0+:SUM_BITS]) + $signed(carried);
    for (int span = 1; span < UNITS; span *= 2) begin
      for (int unit = 2 * span - 1; unit < UNITS; unit += 2 * span) begin
        sums[unit*SUM_BITS+:SUM_BITS] =
            $signed(sums[unit*SUM_BITS+:SUM_BITS]) + $signed(sums[(unit-span)*SUM_BITS+:SUM_BITS]);
      end
    end
    for (int span = 1 << $clog2(UNITS); span > 0; span /= 2) begin
      for (int unit = 3 * span - 1; unit < UNITS; unit += 2 * span) begin
        sums[unit*SUM_BITS+:SUM_BITS] =
            $signed(sums[unit*SUM_BITS+:SUM_BITS]) + $signed(sums[(unit-span)*SUM_BITS+:SUM_BITS]);
      end
    end
  end

  always_ff @(posedge clk) begin
    if (restart) begin
      history <= 0;
      carried <= 0;
    end else if (valid) begin
      history <= products[UNITS*BITS+:WINDOW*BITS];
      carried <= sums[(UNITS-1)*SUM_BITS+:SUM_BITS];
    end
  end
endmodule
