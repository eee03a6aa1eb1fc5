// Each unit sums TERMS neighbouring features with signs of its own, SLIDE features on from the unit
// before it. A unit that is not `kept` sees zeros, and so does not switch.
module banded_encoder #(
    parameter  int UNITS        = 4,
    parameter  int TERMS        = 12,
    parameter  int SLIDE        = 1,
    parameter  int FEATURE_BITS = 8,
    parameter  int SUM_BITS     = 12,
    localparam int SPAN         = (UNITS - 1) * SLIDE + TERMS
) (
    input  logic [SPAN*FEATURE_BITS-1:0] features,
    input  logic [      UNITS*TERMS-1:0] signs,
    input  logic [            UNITS-1:0] kept,
    input  logic [            TERMS-1:0] in_window,  // The last part of a window may be short.
    output logic [   UNITS*SUM_BITS-1:0] sums
);
  localparam int BITS = FEATURE_BITS + 1;  // Of a product.

  logic signed [BITS-1:0] feature, product;
  logic [TERMS*SUM_BITS-1:0] tree;

  always_comb begin
    for (int unit = 0; unit < UNITS; unit++) begin
      for (int term = 0; term < TERMS; term++) begin
        feature = BITS'($signed(features[(unit*SLIDE+term)*FEATURE_BITS+:FEATURE_BITS]));
        if (FEATURE_BITS == 1) feature = feature[0] ? 1 : -1;
        product = !(kept[unit] && in_window[term]) ? 0 : signs[unit*TERMS+term] ? feature : -feature;
        tree[term*SUM_BITS+:SUM_BITS] = SUM_BITS'(product);
      end
      for (int span = 1; span < TERMS; span *= 2) begin
        for (int term = 0; term + span < TERMS; term += 2 * span) begin
          tree[term*SUM_BITS+:SUM_BITS] =
              $signed(tree[term*SUM_BITS+:SUM_BITS]) + $signed(tree[(term+span)*SUM_BITS+:SUM_BITS]);
        end
      end
      sums[unit*SUM_BITS+:SUM_BITS] = tree[0+:SUM_BITS];
    end
  end
endmodule
