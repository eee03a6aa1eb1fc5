// Each unit sums TERMS neighbouring features with signs of its own, one feature on from the unit
// before it. A unit that is not `kept` sees zeros, and so does not switch.
module banded_encoder #(
    parameter int UNITS    = 4,
    parameter int TERMS    = 12,
    parameter int SUM_BITS = 12
) (
    input  logic [(UNITS+TERMS-1)*8-1:0] features,
    input  logic [      UNITS*TERMS-1:0] signs,
    input  logic [            UNITS-1:0] kept,
    input  logic [            TERMS-1:0] in_window,  // The last part of a window may be short.
    output logic [   UNITS*SUM_BITS-1:0] sums
);
  logic [SUM_BITS-1:0] feature, sum;

  always_comb begin
    for (int unit = 0; unit < UNITS; unit++) begin
      sum = 0;
      for (int term = 0; term < TERMS; term++) begin
        feature = kept[unit] && in_window[term] ? SUM_BITS'($signed(features[(unit+term)*8+:8])) : 0;
        sum = sum + (signs[unit*TERMS+term] ? feature : -feature);
      end
      sums[unit*SUM_BITS+:SUM_BITS] = sum;
    end
  end
endmodule
