package example;

import dev.sluice.udf.ReversibleAggregate;

/** An aggregate function. Its fields are its state. */
public final class WeightedMean implements ReversibleAggregate<WeightedMean, Double> {
  private double sum;
  private long weights;

  /** A row with a null for either is left out, since the parameters are primitive. */
  public void add(double value, long weight) {
    sum += value * weight;
    weights += weight;
  }

  @Override
  public void merge(WeightedMean other) {
    sum += other.sum;
    weights += other.weights;
  }

  @Override
  public void subtract(WeightedMean other) {
    sum -= other.sum;
    weights -= other.weights;
  }

  @Override
  public Double result() {
    return weights == 0 ? null : sum / weights;
  }
}
