use neuromata::{Sigmoid, bounds};

/// Computed with 60 digits.
const REFERENCE: [(Sigmoid, f64, [f64; 3]); 12] = [
    (Sigmoid::Logistic, 1.0, [4.0, 0.5, 0.5]),
    (Sigmoid::Logistic, 1.001, [4.04893194207513, 0.442833410103979, 0.594743132751525]),
    (Sigmoid::Logistic, 1.5, [6.22594785127432, 0.121950720779669, 0.938933130733188]),
    (Sigmoid::Logistic, 2.0, [7.17798836313059, 0.0753323641713391, 0.965919914873325]),
    (Sigmoid::Logistic, 10.0, [11.4664189197343, 0.00879853283975976, 0.996647769182614]),
    (Sigmoid::Logistic, 1e6, [36.8444299676634, 2.71411452970991e-8, 0.999999990015327]),
    (Sigmoid::Arctan, 2.0, [9.62533222571887, 0.132370947683075, 0.923408992404658]),
    (Sigmoid::Arctan, 100.0, [509.285345660155, 0.00250005140672644, 0.998746839934636]),
    (Sigmoid::Softsign, 1.0, [2.0, 0.5, 0.5]),
    (Sigmoid::Softsign, 100.0, [795.994974842648, 0.00250628144669002, 0.998743710661995]),
    (Sigmoid::Gaussian, 2.0, [4.09095440968012, 0.0620032515132178, 0.973675184308579]),
    (Sigmoid::Gaussian, 100.0, [7.2877999641344, 0.000378283992707281, 0.999865217484379]),
];

fn assert_bounds(sigmoid: Sigmoid, chi: f64, expected: [f64; 3]) {
    let found = bounds(chi, sigmoid).unwrap();
    for (found, expected) in [found.eta, found.eps0, found.eps1].into_iter().zip(expected) {
        assert!(
            (found / expected - 1.0).abs() < 1e-12,
            "{sigmoid:?} at {chi}: {found} is not {expected}"
        );
    }
}

#[test]
fn the_solver_meets_the_reference_values() {
    REFERENCE
        .into_iter()
        .for_each(|(sigmoid, chi, expected)| assert_bounds(sigmoid, chi, expected));
}

#[test]
fn the_papers_iteration_with_its_reciprocal_agrees() {
    for chi in [1.2, 2.0, 7.5, 300.0, 1e6] {
        let step =
            |eps: f64| 1.0 / ((eps / (1.0 - eps)).ln() / (eps - 0.5 / chi) - 1.0 / (1.0 - eps));
        let eps = (0..500).fold(0.25 / chi, |eps, _| step(eps));
        assert!((bounds(chi, Sigmoid::Logistic).unwrap().eps0 / eps - 1.0).abs() < 1e-10);
    }
}

#[test]
fn softsign_has_a_closed_form_at_any_fan_in() {
    for chi in [1.0 + 1e-12, 1.0 + 1e-6, 1.3, 17.0, 1e6f64] {
        let eta = 2.0 * (chi.sqrt() + (chi - 1.0).sqrt()).powi(2);
        assert!((bounds(chi, Sigmoid::Softsign).unwrap().eta / eta - 1.0).abs() < 1e-9);
    }
}

#[test]
fn eta_grows_slower_than_log_and_epsilon_falls_faster_than_the_reciprocal() {
    let points: Vec<_> = (1..=60)
        .map(|step| 10f64.powf(f64::from(step) / 10.0))
        .map(|chi| (chi, bounds(chi, Sigmoid::Logistic).unwrap()))
        .collect();
    for pair in points.windows(2) {
        let [(a, at_a), (b, at_b)] = [pair[0], pair[1]];
        assert!(
            at_a.eta < at_b.eta
                && at_a.eta / a.ln() > at_b.eta / b.ln()
                && at_a.eps0 * a > at_b.eps0 * b
        );
    }
}

#[test]
fn a_fan_in_that_is_no_number_is_refused() {
    for chi in [f64::NAN, -1.0, f64::INFINITY] {
        assert!(bounds(chi, Sigmoid::Logistic).is_err());
    }
}
