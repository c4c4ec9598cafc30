include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

fn main() {
    for class in classes::ALL {
        if let Value::Stated(price) = class.price {
            println!("{}: {price} EUR", class.name);
        }
    }
}
