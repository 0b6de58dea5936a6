create database if not exists shop;

create table if not exists shop.stores (store int, city string)
partitioned by (day string) stored as parquet;

insert overwrite table shop.stores partition (day = '2024-05-01') values (1, 'Leeds');
insert overwrite table shop.stores partition (day = '2024-05-02') values (1, 'York'), (2, 'Bath');
