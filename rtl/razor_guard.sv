// Masks what Razor flags, or decodes parity or SECDED, and gives the search LANES words a step.
module razor_guard #(
    parameter  int DIMENSIONS = 256,
    parameter  int WORD_BITS  = 8,
    parameter  int MASKING    = 0,   // 1 zeroes a flagged word; 2 gives a flagged bit the sign's value
    parameter  int CODE_WORDS = 1,
    parameter  int CHECK_BITS = 0,
    parameter  int LANES      = 16,
    parameter  int SLOTS      = 16,
    parameter  int LATENCY    = 1,
    localparam int CODE_BITS  = CHECK_BITS + CODE_WORDS * WORD_BITS
) (
    input  logic                       clk,
    input  logic                       rst_n,
    input  logic                       in_valid,
    input  logic [SLOTS*CODE_BITS-1:0] codewords,
    input  logic [SLOTS*CODE_BITS-1:0] flags,
    output logic                       out_valid,
    output logic [LANES*WORD_BITS-1:0] words,
    output logic [          LANES-1:0] alarms,     // One bit has no 0, so such a word is to be dropped.
    output logic                       corrected
);
  logic [LANES*WORD_BITS-1:0] lane_words;
  logic [LANES-1:0] lane_alarms, lane_corrections;

  if (CHECK_BITS > 0) begin : g_code
    localparam int WORDS = SLOTS * CODE_WORDS;
    localparam int DATA_BITS = CODE_WORDS * WORD_BITS;
    localparam int STEPS = (DIMENSIONS + LANES - 1) / LANES;
    localparam int CODEWORDS = (DIMENSIONS + CODE_WORDS - 1) / CODE_WORDS;
    localparam int PHASES = LANES % CODE_WORDS == 0 ? 1 : CODE_WORDS;
    localparam logic [LANES-1:0] ALL = ~(LANES'(0));

    logic [31:0] step, phase, codeword;
    logic [WORDS*WORD_BITS-1:0] data, all_words;
    logic [SLOTS-1:0] slot_corrected, abandoned;
    logic [WORDS-1:0] all_alarms, all_corrections;

    wire is_last = step == STEPS - 1;
    wire restart = !rst_n || (in_valid && is_last);
    wire unused = &flags;

    // A step starts `phase` words into the class's codeword number `codeword`.
    counter #(STEPS) u_step (.clk, .restart, .advance(in_valid), .stride(1), .value(step));
    counter #(PHASES) u_phase (
        .clk, .restart, .advance(in_valid), .stride(LANES % CODE_WORDS), .value(phase));
    counter #(CODEWORDS) u_codeword (
        .clk, .restart, .advance(in_valid),
        .stride(LANES / CODE_WORDS + 32'(phase + LANES % CODE_WORDS >= CODE_WORDS)), .value(codeword));
    check_code #(SLOTS, DATA_BITS, CHECK_BITS, DIMENSIONS * WORD_BITS - (CODEWORDS - 1) * DATA_BITS) u_code (
        .codewords, .short_slot(CODEWORDS - 1 - codeword), .data, .corrected(slot_corrected), .abandoned);

    always_comb begin
      for (int slot = 0; slot < SLOTS; slot++) begin
        all_words[slot*DATA_BITS+:DATA_BITS] = abandoned[slot] ? 0 : data[slot*DATA_BITS+:DATA_BITS];
        all_alarms[slot*CODE_WORDS+:CODE_WORDS] = {CODE_WORDS{abandoned[slot]}};
        all_corrections[slot*CODE_WORDS+:CODE_WORDS] = {CODE_WORDS{slot_corrected[slot]}};
      end
    end
    selector #(WORDS * WORD_BITS, LANES * WORD_BITS, WORD_BITS, PHASES) u_words (
        .whole(all_words), .index(phase), .part(lane_words));
    assign lane_alarms = LANES'(all_alarms >> phase) & (is_last ? ALL >> STEPS * LANES - DIMENSIONS : ALL);
    assign lane_corrections = LANES'(all_corrections >> phase);
  end else if (MASKING > 0) begin : g_razor
    logic [WORD_BITS-1:0] word, flagged;

    assign lane_corrections = 0;
    always_comb begin
      for (int lane = 0; lane < LANES; lane++) begin
        word = codewords[lane*WORD_BITS+:WORD_BITS];
        flagged = flags[lane*WORD_BITS+:WORD_BITS];
        lane_alarms[lane] = flagged != 0;
        lane_words[lane*WORD_BITS+:WORD_BITS] =
            (MASKING == 1 ? flagged != 0 : flagged[WORD_BITS-1]) ? 0
            : MASKING == 1 ? word : word[WORD_BITS-1] ? word | flagged : word & ~flagged;
      end
    end
  end else begin : g_none
    wire unused = &flags;
    assign lane_words = codewords;
    assign lane_alarms = 0;
    assign lane_corrections = 0;
  end

  delay #(1 + LANES + LANES * WORD_BITS, LATENCY) u_registers (
      .clk, .rst_n, .in_valid, .in_data({lane_corrections != 0, lane_alarms, lane_words}),
      .out_valid, .out_data({corrected, alarms, words}));
endmodule
