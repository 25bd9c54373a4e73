package io.github.indexfit.lab.internal.findings;

import java.util.List;

/**
 * What one experiment measured.
 *
 * @param setting the sizes and the protocol, in words
 * @param panels the first is the main plot
 */
public record Findings(String title, String setting, List<Claim> claims, List<Panel> panels) {}
