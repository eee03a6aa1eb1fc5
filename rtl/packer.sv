// Packs runs of up to IN_BITS bits into beats of WIDTH, which is no less. It holds back a full beat
// until more comes, so a record's last beat always leaves in the cycle after `in_last`.
module packer #(
    parameter int IN_BITS = 64,
    parameter int WIDTH   = 256,
    parameter int GRAIN   = 1     // Divides WIDTH, and the length of every run but a record's last.
) (
    input  logic               clk,
    input  logic               rst_n,
    input  logic               in_valid,
    input  logic               in_last,
    input  logic [IN_BITS-1:0] in_data,    // 0 above its length.
    input  logic [       31:0] in_grains,  // Its length, rounded up.
    output logic               out_valid,
    output logic               out_last,
    output logic [  WIDTH-1:0] out_data
);
  localparam int GRAINS = WIDTH / GRAIN;
  localparam int FILL_BITS = $clog2(GRAINS + 1);
  localparam int JOINED_BITS = WIDTH + IN_BITS;

  logic [WIDTH-1:0] held;
  logic [FILL_BITS-1:0] fill;
  logic [JOINED_BITS-1:0] placed;

  always_comb begin
    placed = JOINED_BITS'(in_data);
    for (int level = 0; level < FILL_BITS; level++) placed = fill[level] ? placed << (GRAIN << level) : placed;
  end

  wire [JOINED_BITS-1:0] joined = JOINED_BITS'(held) | placed;
  wire [31:0] total = 32'(fill) + in_grains;
  wire overflows = in_valid && total > GRAINS;

  assign out_valid = overflows || out_last;
  assign out_data  = out_last ? held : joined[WIDTH-1:0];

  always_ff @(posedge clk) begin
    out_last <= rst_n && in_valid && in_last;
    if (!rst_n || out_last) begin
      held <= 0;
      fill <= 0;
    end else if (in_valid) begin
      held <= overflows ? WIDTH'(joined[WIDTH+:IN_BITS]) : joined[WIDTH-1:0];
      fill <= FILL_BITS'(overflows ? total - GRAINS : total);
    end
  end
endmodule
