// The part of `whole` that starts at bit `index * GRAIN`. Past the end of `whole` it reads 0.
module selector #(
    parameter int WHOLE_BITS = 8,
    parameter int PART_BITS  = 2,
    parameter int GRAIN      = PART_BITS
) (
    input  logic [WHOLE_BITS-1:0] whole,
    input  logic [          31:0] index,
    output logic [ PART_BITS-1:0] part
);
  localparam int PADDED_BITS = WHOLE_BITS + PART_BITS;

  wire [PADDED_BITS-1:0] padded = PADDED_BITS'(whole);
  wire unused = &index;
  assign part = padded[index*GRAIN+:PART_BITS];
endmodule
